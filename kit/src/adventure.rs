//! x
/// x
pub struct Adventure;
