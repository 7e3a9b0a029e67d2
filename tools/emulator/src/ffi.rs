//! The types and functions of `shim.c`.

use std::ffi::{c_char, c_int, c_void};

use anyhow::Result;
use libloading::Library;

pub type Handle = *mut c_void;

#[repr(C)]
pub struct Listener {
    pub context: *mut c_void,
    pub log: unsafe extern "C" fn(*mut c_void, *const c_char, c_int, *const c_char),
    pub sample: Option<unsafe extern "C" fn(*mut c_void, u32, u32)>,
    pub sound: Option<unsafe extern "C" fn(*mut c_void, i16, i16)>,
    pub fifo: unsafe extern "C" fn(*mut c_void, bool, u32),
}

pub struct Shim {
    pub open: unsafe extern "C" fn(*const u8, usize, *const u8, usize) -> Handle,
    pub close: unsafe extern "C" fn(Handle),
    pub slow_cartridge: unsafe extern "C" fn(Handle),
    pub serial: unsafe extern "C" fn(Handle) -> u32,
    pub set_serial: unsafe extern "C" fn(Handle, u16, Option<&[u16; 4]>),
    pub run: unsafe extern "C" fn(Handle, u32, u32, &Listener, &mut crate::Tally) -> bool,
    pub pixels: unsafe extern "C" fn(Handle, *mut u32),
    pub read: unsafe extern "C" fn(Handle, u32, *mut u8, usize),
    pub write: unsafe extern "C" fn(Handle, u32, *const u8, usize),
}

impl Shim {
    /// # Safety
    ///
    /// The library must be `shim.c`, compiled.
    pub unsafe fn bind(library: &'static Library) -> Result<Self> {
        // SAFETY: each field has the type of the function that it is bound to.
        unsafe {
            Ok(Self {
                open: *library.get(b"console_open")?,
                close: *library.get(b"console_close")?,
                slow_cartridge: *library.get(b"console_slow_cartridge")?,
                serial: *library.get(b"console_serial")?,
                set_serial: *library.get(b"console_set_serial")?,
                run: *library.get(b"console_run")?,
                pixels: *library.get(b"console_pixels")?,
                read: *library.get(b"console_read")?,
                write: *library.get(b"console_write")?,
            })
        }
    }
}
