//! A whole game, which is compared with the desktop picture by picture.

#![no_std]
#![no_main]

mod medley;

destructure_gba::entry!(medley::Medley);
