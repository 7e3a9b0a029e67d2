//! A whole game that is compared with the desktop: swaps, boxes, events, lines and surfaces.

#![no_std]
#![no_main]

mod game;

destructure_gba::entry!(game::Sketchbook);
