//! The names of this game's assets. `destructure` rewrites this file: do not edit it.
#![allow(dead_code, missing_docs)]
#[rustfmt::skip] pub mod fonts {
    use destructure_engine::assets::FontId;
    pub const TEXT: FontId = FontId::named("text");
}
