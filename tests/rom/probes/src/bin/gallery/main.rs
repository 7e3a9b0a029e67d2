//! A whole game, unlike the other probes: it is compared with the desktop, picture by picture.

#![no_std]
#![no_main]

mod pages;

destructure_gba::entry!(pages::Gallery);
