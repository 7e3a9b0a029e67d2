//! Loads ALSA and udev when the game runs, so that it builds, and starts, without them.
//!
//! cpal and gilrs expect to be linked to these libraries. `.cargo/config.toml` skips that, and each
//! function that they call is defined here, to pass the call on. If a new release of either calls
//! another, the linker names it: add it to its list.

#![expect(unsafe_code, reason = "this is the binding to two C libraries")]

use std::sync::LazyLock;

use anyhow::{Context, Result};
use libloading::Library;

type Loaded = LazyLock<Option<Library>>;

// SAFETY: these are the system's libraries, and loading them runs no code of note.
static ALSA: Loaded = LazyLock::new(|| unsafe { Library::new("libasound.so.2") }.ok());
// SAFETY: as above.
static UDEV: Loaded = LazyLock::new(|| unsafe { Library::new("libudev.so.1") }.ok());

/// Must succeed before cpal is used. It also stops ALSA printing its own errors, by the dozen.
pub fn load_alsa() -> Result<()> {
    extern "C" fn ignore() {}

    let alsa = ALSA.as_ref().context("ALSA is not installed (Debian and Ubuntu: libasound2)")?;
    // SAFETY: the function takes a handler, and in C a handler may ignore its arguments.
    unsafe {
        alsa.get::<unsafe extern "C" fn(extern "C" fn())>(b"snd_lib_error_set_handler")?(ignore);
    }
    Ok(())
}

/// Must succeed before gilrs is used.
pub fn load_udev() -> Result<()> {
    UDEV.as_ref().map(drop).context("udev is not installed (Debian and Ubuntu: libudev1)")
}

/// Every function below takes at most six integers or pointers and gives at most one. On 64-bit
/// Linux those travel in registers, so a call that passes on all six suits them all.
#[cfg(target_pointer_width = "64")]
type Function = unsafe extern "C" fn(usize, usize, usize, usize, usize, usize) -> isize;

macro_rules! pass_on {
    ($library:ident: $($name:ident)*) => {$(
        #[cfg(target_pointer_width = "64")]
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(a: usize, b: usize, c: usize, d: usize, e: usize, f: usize) -> isize {
            const NOT_IMPLEMENTED: isize = -38;
            static REAL: LazyLock<Option<Function>> = LazyLock::new(|| {
                // SAFETY: see `Function`. The library is never unloaded.
                Some(*unsafe { $library.as_ref()?.get(stringify!($name).as_bytes()) }.ok()?)
            });
            // SAFETY: the caller's promise to the real function.
            REAL.map_or(NOT_IMPLEMENTED, |real| unsafe { real(a, b, c, d, e, f) })
        }
    )*};
}

pass_on! { ALSA:
    snd_config_update snd_config_update_free_global snd_pcm_avail_delay snd_pcm_bytes_to_frames
    snd_pcm_close snd_pcm_format_physical_width snd_pcm_get_params snd_pcm_hw_params
    snd_pcm_hw_params_any snd_pcm_hw_params_can_resume snd_pcm_hw_params_copy
    snd_pcm_hw_params_current snd_pcm_hw_params_free snd_pcm_hw_params_get_buffer_size_max
    snd_pcm_hw_params_get_channels_max snd_pcm_hw_params_get_channels_min
    snd_pcm_hw_params_get_period_size snd_pcm_hw_params_get_period_size_max
    snd_pcm_hw_params_get_period_size_min snd_pcm_hw_params_get_rate_max
    snd_pcm_hw_params_get_rate_min snd_pcm_hw_params_malloc snd_pcm_hw_params_set_access
    snd_pcm_hw_params_set_buffer_size_near snd_pcm_hw_params_set_channels
    snd_pcm_hw_params_set_format snd_pcm_hw_params_set_period_size_near snd_pcm_hw_params_set_rate
    snd_pcm_hw_params_supports_audio_ts_type snd_pcm_hw_params_test_channels
    snd_pcm_hw_params_test_format snd_pcm_hw_params_test_rate snd_pcm_info snd_pcm_info_free
    snd_pcm_info_get_stream snd_pcm_info_malloc snd_pcm_open snd_pcm_pause snd_pcm_poll_descriptors
    snd_pcm_poll_descriptors_count snd_pcm_poll_descriptors_revents snd_pcm_prepare snd_pcm_resume
    snd_pcm_start snd_pcm_state snd_pcm_status snd_pcm_status_get_audio_htstamp
    snd_pcm_status_get_htstamp snd_pcm_status_get_state snd_pcm_status_get_trigger_htstamp
    snd_pcm_status_set_audio_htstamp_config snd_pcm_status_sizeof snd_pcm_sw_params
    snd_pcm_sw_params_current snd_pcm_sw_params_free snd_pcm_sw_params_malloc
    snd_pcm_sw_params_set_avail_min snd_pcm_sw_params_set_start_threshold
    snd_pcm_sw_params_set_tstamp_mode snd_pcm_sw_params_set_tstamp_type snd_pcm_writei
}

pass_on! { UDEV:
    udev_device_get_action udev_device_get_devnode udev_device_get_property_value
    udev_device_get_syspath udev_device_new_from_syspath udev_device_unref
    udev_enumerate_add_match_property udev_enumerate_add_match_subsystem
    udev_enumerate_get_list_entry udev_enumerate_new udev_enumerate_scan_devices
    udev_enumerate_unref udev_list_entry_get_name udev_list_entry_get_next
    udev_monitor_enable_receiving udev_monitor_filter_add_match_subsystem_devtype
    udev_monitor_get_fd udev_monitor_new_from_netlink udev_monitor_receive_device udev_monitor_unref
    udev_new udev_unref
}
