//! Stories, compiled from files and played as a game plays them.

mod messages;
mod mutation;
mod playing;
mod support;
mod translation;
