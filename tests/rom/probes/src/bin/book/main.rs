//! A whole game, whose pages of text are compared with the desktop's, picture by picture.

#![no_std]
#![no_main]

mod game;

destructure_gba::entry!(game::Book);
