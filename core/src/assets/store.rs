//! The memory that blobs are inflated into, and which of them it holds.

use super::allocator::{Allocator, Span};
use super::blob::Blob;
use crate::memory::plan::MAX_ART_CACHE_BYTES;

/// What is unused for this many ticks is released.
pub const RELEASE_TICKS: u32 = 300;
/// Whoever will want a blob soon requests it again within this many ticks. Till then, no other
/// request takes its place.
pub const RENEW_TICKS: u32 = 32;

const BLOCK_BYTES: usize = 256;
const MAX_BLOCKS: usize = MAX_ART_CACHE_BYTES / BLOCK_BYTES;
/// The first blocks are kept for the layers: their four maps, and a fifth that they work in.
const MAP_BLOCKS: usize = 5 * 2048 / BLOCK_BYTES;
const ENTRIES: usize = 192;
const BUCKETS: usize = 256;
/// How many entries are looked at on each tick for release.
const SWEEP: usize = 3;

/// What may be evicted to make room.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evict {
    /// What has not been wanted for [`RENEW_TICKS`].
    Stale,
    /// Failing that, whatever this tick's uploads do not name: what is pinned goes last.
    Any,
}

/// Names an entry. Zero names none, so that an empty store is all zeros.
pub type Handle = u8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contents {
    Vacant,
    /// In a streamer's queue, with no memory yet.
    Queued,
    Filling,
    Ready,
    Damaged,
}

#[derive(Clone, Copy)]
pub struct Entry {
    key: usize,
    /// The last tick on which it was wanted. A pin sets a tick to come.
    pub wanted: u32,
    /// The last tick on which an upload may have named it.
    pub held: u32,
    span: Span,
    pub contents: Contents,
    /// The next in its bucket or, if it is vacant, the next vacant one.
    next: Handle,
}

impl Entry {
    /// Whether no streamer has any more to do with it.
    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        matches!(self.contents, Contents::Ready | Contents::Damaged)
    }

    #[inline(always)]
    pub fn source(&self) -> u32 {
        source(self.span)
    }
}

/// Where blocks begin, in halfwords.
#[inline(always)]
pub fn source(span: Span) -> u32 {
    u32::from(span.start) * (BLOCK_BYTES as u32 / 2)
}

#[repr(C)]
pub struct Store {
    /// Counts renders, not the game's ticks, which can be rewound.
    pub now: u32,
    vacant: Handle,
    /// The last handle that was ever used.
    issued: Handle,
    evicted: Handle,
    buckets: [Handle; BUCKETS],
    entries: [Entry; ENTRIES + 1],
    /// How many it has to hand out.
    blocks: usize,
    /// The console's is as large as the linker had room for.
    #[cfg(target_os = "none")]
    memory: &'static mut [u32],
    allocator: Allocator<MAX_BLOCKS>,
    #[cfg(not(target_os = "none"))]
    memory: [u32; MAX_ART_CACHE_BYTES / 4],
}

impl Store {
    /// On the console it has no memory until [`attach`](Self::attach).
    pub const fn new() -> Self {
        let blocks = if cfg!(target_os = "none") { 0..0 } else { MAP_BLOCKS..MAX_BLOCKS };
        let span = Span { start: 0, len: 0 };
        let entry = Entry { key: 0, wanted: 0, held: 0, span, contents: Contents::Vacant, next: 0 };
        Self {
            now: 0,
            vacant: 0,
            issued: 0,
            evicted: 0,
            buckets: [0; _],
            entries: [entry; _],
            blocks: blocks.end - blocks.start,
            allocator: Allocator::of(blocks),
            #[cfg(target_os = "none")]
            memory: &mut [],
            #[cfg(not(target_os = "none"))]
            memory: [0; _],
        }
    }

    #[cfg(target_os = "none")]
    pub fn attach(&mut self, memory: &'static mut [u32], has_maps: bool) {
        let first = if has_maps { MAP_BLOCKS } else { 0 };
        let blocks = first..(size_of_val(memory) / BLOCK_BYTES).clamp(first, MAX_BLOCKS);
        // Uploads round a map's cells out to whole words and rows, so all of them must be something.
        memory.fill(0);
        (self.memory, self.blocks, self.allocator) = (memory, blocks.len(), Allocator::of(blocks));
    }

    /// How many bytes it can hold.
    pub const fn capacity(&self) -> usize {
        self.blocks * BLOCK_BYTES
    }

    #[inline(always)]
    pub fn halfwords(&self) -> &[u16] {
        bytemuck::cast_slice(&self.memory[..])
    }

    #[inline(always)]
    pub fn halfwords_mut(&mut self) -> &mut [u16] {
        bytemuck::cast_slice_mut(&mut self.memory[..])
    }

    #[inline(always)]
    pub fn entry(&mut self, handle: Handle) -> &mut Entry {
        &mut self.entries[usize::from(handle)]
    }

    /// Where a blob is to be inflated.
    pub fn bytes_mut(&mut self, handle: Handle, blob: Blob) -> &mut [u8] {
        let start = self.entry(handle).source() as usize * 2;
        &mut bytemuck::cast_slice_mut(&mut self.memory[..])[start..start + blob.bytes()]
    }

    #[inline(always)]
    pub fn find(&self, blob: Blob) -> Option<Handle> {
        self.find_key(blob.key())
    }

    #[inline(always)]
    pub fn find_key(&self, key: usize) -> Option<Handle> {
        let mut handle = self.buckets[bucket(key)];
        while handle != 0 {
            let entry = &self.entries[usize::from(handle)];
            if entry.key == key {
                return Some(handle);
            }
            handle = entry.next;
        }
        None
    }

    /// Makes a queued entry for a blob that has none.
    #[inline(always)]
    pub fn insert(&mut self, blob: Blob, evict: Evict) -> Option<Handle> {
        self.insert_key(blob.key(), evict)
    }

    /// Makes an entry that is no blob's, with its memory. Its key must be odd, as no blob's is.
    pub fn insert_ready(&mut self, key: usize, bytes: usize) -> Option<Handle> {
        let span = self.allocate(bytes, Evict::Any)?;
        let Some(handle) = self.insert_key(key, Evict::Any) else {
            self.free(span);
            return None;
        };
        let entry = self.entry(handle);
        (entry.span, entry.contents) = (span, Contents::Ready);
        Some(handle)
    }

    fn insert_key(&mut self, key: usize, evict: Evict) -> Option<Handle> {
        if self.vacant == 0 && usize::from(self.issued) == ENTRIES {
            self.evict(evict)?;
        }
        let mut handle = self.vacant;
        if handle == 0 {
            self.issued += 1;
            handle = self.issued;
        } else {
            self.vacant = self.entry(handle).next;
        }
        let wanted = self.now;
        let next = core::mem::replace(&mut self.buckets[bucket(key)], handle);
        let (held, span) = (wanted.wrapping_sub(1), Span::default());
        *self.entry(handle) = Entry { key, wanted, held, span, contents: Contents::Queued, next };
        Some(handle)
    }

    /// Gives a queued entry its memory, or else removes it.
    pub fn make_room(&mut self, handle: Handle, blob: Blob, evict: Evict) -> Option<()> {
        let Some(span) = self.allocate(blob.bytes(), evict) else {
            self.remove(handle);
            return None;
        };
        let entry = self.entry(handle);
        (entry.span, entry.contents) = (span, Contents::Filling);
        Some(())
    }

    /// Blocks with no entry.
    pub fn allocate(&mut self, bytes: usize, evict: Evict) -> Option<Span> {
        let blocks = bytes.div_ceil(BLOCK_BYTES).max(1);
        if blocks > self.blocks {
            return None;
        }
        loop {
            match self.allocator.allocate(blocks as u16) {
                Some(span) => return Some(span),
                None => self.evict(evict)?,
            }
        }
    }

    pub fn free(&mut self, span: Span) {
        self.allocator.free(span);
    }

    /// Releases some of what has gone unused for [`RELEASE_TICKS`].
    pub fn sweep(&mut self) {
        let before = (self.now as usize % (ENTRIES / SWEEP) * SWEEP) as Handle;
        for handle in before + 1..self.issued.min(before + SWEEP as Handle) + 1 {
            if self.idle_ticks(handle).is_some_and(|idle| idle >= RELEASE_TICKS as i32) {
                self.remove(handle);
            }
        }
    }

    pub fn bytes_used(&self) -> usize {
        (self.blocks - self.allocator.available()) * BLOCK_BYTES
    }

    /// `None` if it cannot be removed. Negative if it is pinned.
    #[inline(always)]
    fn idle_ticks(&self, handle: Handle) -> Option<i32> {
        let entry = &self.entries[usize::from(handle)];
        (entry.is_settled() && entry.held != self.now)
            .then(|| self.now.wrapping_sub(entry.wanted) as i32)
    }

    /// Removes the next stale entry, going round them all, or else the one least wanted.
    fn evict(&mut self, evict: Evict) -> Option<()> {
        let (mut victim, mut longest, mut handle) = (None, i32::MIN, self.evicted);
        for _ in 0..self.issued {
            handle = if handle < self.issued { handle + 1 } else { 1 };
            if let Some(idle) = self.idle_ticks(handle).filter(|&idle| idle > longest) {
                (victim, longest) = (Some(handle), idle);
                if idle > RENEW_TICKS as i32 {
                    break;
                }
            }
        }
        self.evicted = victim.filter(|_| evict == Evict::Any || longest > RENEW_TICKS as i32)?;
        self.remove(self.evicted);
        Some(())
    }

    pub fn remove(&mut self, handle: Handle) {
        let Entry { key, span, next, .. } = *self.entry(handle);
        let mut before = self.buckets[bucket(key)];
        if before == handle {
            self.buckets[bucket(key)] = next;
        } else {
            while self.entry(before).next != handle {
                before = self.entry(before).next;
            }
            self.entry(before).next = next;
        }
        self.allocator.free(span);
        let next = core::mem::replace(&mut self.vacant, handle);
        let entry = self.entry(handle);
        (entry.contents, entry.next) = (Contents::Vacant, next);
    }
}

#[inline(always)]
const fn bucket(key: usize) -> usize {
    (key >> 2 ^ key >> 10) % BUCKETS
}
