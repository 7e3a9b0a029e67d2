use core::convert::Infallible;
use core::num::NonZeroUsize;

use agb_save::{StorageInfo, StorageMedium};

use crate::{BYTES, Memory, SIGNATURE};

/// A [`Memory`], as `agb_save` wants it.
pub struct Medium<M>(pub M);

/// Where a block says what kind it is, and a kind that there is none of.
const KIND_AT: usize = 2;
const NO_KIND: u8 = 0xFF;

/// Whether these first bytes of a memory are of one that we have made ready.
pub fn is_signed(start: &[u8]) -> bool {
    const SIGNATURE_AT: usize = 14;
    start.get(SIGNATURE_AT..).is_some_and(|rest| rest.starts_with(&SIGNATURE))
}

impl<M: Memory> StorageMedium for Medium<M> {
    type Error = Infallible;

    fn info(&self) -> StorageInfo {
        StorageInfo { size: BYTES, erase_size: None, write_size: NonZeroUsize::MIN }
    }

    fn read(&mut self, at: usize, block: &mut [u8]) -> Result<(), Infallible> {
        self.0.read(at, block);
        Ok(())
    }

    fn erase(&mut self, _at: usize, _length: usize) -> Result<(), Infallible> {
        Ok(())
    }

    /// A block is of no kind until the rest of it is there. Left to its 16-bit checksum, one
    /// half-written block in 65,536 would pass for whole.
    fn write(&mut self, at: usize, block: &[u8]) -> Result<(), Infallible> {
        if let Some((before, [kind, after @ ..])) = block.split_at_checked(KIND_AT) {
            self.0.write(at + KIND_AT, &[NO_KIND]);
            self.0.write(at, before);
            self.0.write(at + KIND_AT + 1, after);
            self.0.write(at + KIND_AT, &[*kind]);
        }
        Ok(())
    }
}
