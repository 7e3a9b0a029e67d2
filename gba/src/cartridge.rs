//! What the tool has put in the ROM beside the code, and what the ROM tells an emulator.

use destructure_engine::assets::Pack;
use destructure_engine::platform::cable::Identity;
use destructure_engine::platform::cartridge::{Contents, Progress, ROM_START, Span};
use destructure_engine::platform::{SaveBytes, open_trusted_pack};
use destructure_engine::state::{Checksum, Reader};

const NOWHERE: Span = Span { address: 0, length: 0 };

#[unsafe(no_mangle)]
#[unsafe(link_section = ".rodata.contents")]
static DESTRUCTURE_CONTENTS: Contents = Contents {
    pack: NOWHERE,
    replay: NOWHERE,
    save: NOWHERE,
    final_checksum: NOWHERE,
    checksums: 0,
    dump_tick: 0,
    linked: 0,
    build: 0,
};

#[unsafe(no_mangle)]
static mut DESTRUCTURE_PROGRESS: Progress = Progress { tick: 0, checksum: 0, dropped_frames: 0 };

fn contents() -> Contents {
    // SAFETY: a plain static. The read is volatile because the tool changes it after linking.
    unsafe { (&raw const DESTRUCTURE_CONTENTS).read_volatile() }
}

fn bytes(span: Span) -> Option<&'static [u8]> {
    // SAFETY: the tool gives only spans that lie in the ROM, which never changes.
    (span.address != 0)
        .then(|| unsafe { core::slice::from_raw_parts(span.address as _, span.length as _) })
}

/// The game's assets.
///
/// # Panics
///
/// If the ROM has none that this engine reads. The panic screen says why.
pub fn pack() -> Pack {
    let bytes =
        bytes(contents().pack).expect("this ROM has no assets: build it with `destructure rom`");
    open_trusted_pack(bytes).unwrap_or_else(|error| panic!("{error}"))
}

/// The runs to play in place of the buttons.
pub fn replay() -> Option<&'static [u8]> {
    bytes(contents().replay)
}

/// The save and the slots that those runs start from.
pub fn replay_save() -> SaveBytes<'static> {
    SaveBytes(bytes(contents().save).unwrap_or_default())
}

/// The checksum that the desktop reached at the end of those runs.
pub fn final_checksum() -> Option<Checksum> {
    Reader::new(bytes(contents().final_checksum)?).read().ok()
}

/// Whether each tick's state is to be checksummed.
pub fn wants_checksums() -> bool {
    contents().checksums != 0
}

/// The tick whose state is to be sent to the emulator, if any is.
pub fn dump_tick() -> u32 {
    contents().dump_tick
}

/// How many linked consoles share the replay, if any do.
pub fn linked_consoles() -> Option<usize> {
    Some(contents().linked as usize).filter(|&consoles| consoles > 0)
}

/// What tells this ROM from any other.
pub fn identity() -> Identity {
    const TITLE: *const [u8; 12] = (ROM_START + 0xA0) as _;
    // SAFETY: it is in the header, which every ROM has.
    Identity { title: unsafe { TITLE.read() }, checksum: contents().build.to_le_bytes() }
}

/// Leaves word for an emulator.
pub fn publish(progress: Progress) {
    // SAFETY: nothing else on the console touches it.
    unsafe { (&raw mut DESTRUCTURE_PROGRESS).write_volatile(progress) }
}
