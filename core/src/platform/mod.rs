//! The one door for back ends and tools. **Nothing here is promised**: any release may change it, and
//! a game has no need of it.
//!
//! | To | Use |
//! |---|---|
//! | run a game | [`Platform`] and [`run_frame`] |
//! | show its picture | [`Renderer`], whose output is a [`frame`] |
//! | play its sound | [`Mixer`], whose output is [`Samples`] |
//! | keep its save | [`SaveAccess`] and [`SaveMemoryAccess`]; for slots, [`SlotSource`], [`SlotsAccess`] and [`pages`] |
//! | show a lobby or a notice | [`Panel`] and [`show_panel`] |
//! | link consoles | [`cable`] |
//! | look into it, as the workbench does | [`SimulationAccess`], [`WorldAccess`], [`named`] and [`log`] |
//! | write its assets | [`records`], [`picture`], [`sound`], [`story`] and [`built_in`] |
//! | build its ROM | [`cartridge`], [`Limits`] and [`Overlay`] |

mod access;
pub mod cartridge;
mod fit;
mod frame_order;

pub use access::{
    AudioAccess, SaveAccess, SaveMemoryAccess, SimulationAccess, WorldAccess, advance_particles,
    have_same_objects, open_trusted_pack,
};
pub use fit::{ENGINE_EWRAM_BYTES, ENGINE_IWRAM_BYTES, shortfall};
pub use frame_order::{Platform, finish_frame, run_frame, show_panel};

pub use crate::assets::cache::{Cache, Resident};
pub use crate::audio::mixer::{Mixer, Samples};
pub use crate::memory::overlay::Overlay;
pub use crate::memory::plan::{
    EWRAM_BYTES, IWRAM_BYTES, Limits, MIN_HEAP_BYTES, MIN_STACK_BYTES, Shortfall,
};
pub use crate::multiplayer::panel::{Panel, Seats};
pub use crate::physics::capacity::Storage;
pub use crate::runtime::simulation::Hot;
pub use crate::save::memory::SaveBytes;
pub use crate::save::slots::{SlotSource, SlotsAccess};
pub use crate::video::renderer::Renderer;
pub use crate::video::sprites::Dropped;

/// The changes to make to the video hardware in one vblank. A platform must be shown every frame, in
/// order, because each holds only what changed.
pub mod frame {
    pub use crate::video::frame::*;
}

/// The link cable's protocol, as state machines with no I/O.
pub mod cable {
    pub use crate::cable::*;
    pub use crate::state::rolling::RollingChecksum;
}

/// What `#[derive(State)]` works out the most bytes with.
pub mod size {
    pub use crate::state::size::{largest, sum};
}

/// A state by the names of its fields.
pub mod named {
    pub use crate::state::named::{
        Callback, Fields, Named, Node, NodeSink, NodeSource, NumberType, read_field, write_struct,
    };
}

/// Where [`log!`](crate::log!) writes.
pub mod log {
    pub use crate::log::write;
    #[cfg(not(target_os = "none"))]
    pub use crate::log::{Logger, set_logger};
}

/// How slots share the save memory.
pub mod pages {
    pub use crate::save::pages::{LABEL_BYTES, PAGE_BYTES, PAGES, pages_for};
}

/// Sound as the pack holds it.
pub mod sound {
    pub use crate::audio::record::*;
}

/// A story as the pack holds it.
pub mod story {
    pub use crate::story::record::*;
}

/// A level's picture as the pack holds it.
pub mod picture {
    pub use crate::video::effects::{Effects, short_name};
    pub use crate::video::layers::affine_record::*;
    pub use crate::video::layers::record::*;
    pub use crate::video::layers::room::Room;
    pub use crate::video::loading::first_load_ticks;
}

/// The object classes that every level may use, and the limits on the bodies that they become.
pub mod built_in {
    pub use crate::level::built_in::*;
}

/// What the writers of the pack's other records share with their readers.
pub mod records {
    pub use crate::assets::blob::{Blob, Blobs};
    pub use crate::assets::pack::PACK_MAGIC;
    pub use crate::level::grid::CHUNK;
    pub use crate::level::index::{OBJECTS_KEY, WORLDS_KEY};
    pub use crate::particles::effect::VARIANTS;
    pub use crate::video::sprites::{
        FIRST_INKED_GLYPH, Format, MAX_PALETTES, PALETTES, PLAIN_PIECE, first_glyph_slot, swap_key,
    };
}
