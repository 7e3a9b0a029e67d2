//! Inflates blobs into a store, a bounded step at a time.

use super::blob::{Blob, SEEK_COST};
use super::inflate::{self, Inflater};
use super::store::{Contents, Entry, Evict, Handle, Store};

/// What a streamer's next step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Nothing: the queue is empty.
    Idle,
    /// Takes the next blob from the queue, and finds room for it.
    Seek,
    /// Reads a part of a block's header.
    Header,
    /// Inflates bytes.
    Read,
    /// Hands the blob over, so that uploads can name it.
    Upload,
}

/// What a step did.
#[derive(Clone, Copy, Default)]
pub struct Work {
    /// How many it inflated.
    pub bytes: usize,
    /// An estimate in cycles, which is the same on every platform.
    pub cost: u32,
}

/// A queue of up to `QUEUE` blobs, and how far the first has got. Several can share a store.
#[repr(C)]
pub struct Streamer<const QUEUE: usize> {
    job: Option<(Blob, Handle)>,
    queue: heapless::Deque<Blob, QUEUE>,
    inflater: Inflater,
}

impl<const QUEUE: usize> Streamer<QUEUE> {
    pub const fn new() -> Self {
        Self { job: None, queue: heapless::Deque::new(), inflater: Inflater::new() }
    }

    /// How many blobs wait, and how many can.
    pub fn gauge(&self) -> [usize; 2] {
        [self.queue.len(), QUEUE]
    }

    #[inline]
    pub fn phase(&self) -> Phase {
        match self.job {
            None if self.queue.is_empty() => Phase::Idle,
            None => Phase::Seek,
            Some(_) if self.inflater.is_done() => Phase::Upload,
            Some(_) if self.inflater.is_in_header() => Phase::Header,
            Some(_) => Phase::Read,
        }
    }

    /// Whether it has begun this blob and not finished.
    pub fn is_inflating(&self, blob: Blob) -> bool {
        self.job.is_some_and(|(job, _)| job == blob)
    }

    /// Queues a blob that the store does not know, unless the queue is full. The store knows it
    /// from then on, so that no queue holds it twice. Gives whether it was queued.
    pub fn push(&mut self, store: &mut Store, blob: Blob, evict: Evict) -> bool {
        !self.queue.is_full()
            && store.find(blob).is_none()
            && store.insert(blob, evict).is_some()
            && self.queue.push_back(blob).is_ok()
    }

    /// Takes a blob out of the queue.
    pub fn cancel(&mut self, store: &mut Store, blob: Blob) {
        if let Some(handle) = queued(store, blob) {
            self.queue.retain(|&other| other != blob);
            store.remove(handle);
        }
    }

    /// Forgets the blobs that it has not begun.
    pub fn clear(&mut self, store: &mut Store) {
        while let Some(blob) = self.queue.pop_front() {
            queued(store, blob).into_iter().for_each(|handle| store.remove(handle));
        }
    }

    /// Does what [`phase`](Self::phase) says, inflating about `bytes` at most. A blob for which
    /// no room can be made is dropped.
    pub fn step(&mut self, store: &mut Store, bytes: usize, evict: Evict) -> Work {
        let Some((blob, handle)) = self.job else {
            self.job = self.queue.pop_front().and_then(|blob| {
                let handle = queued(store, blob)?;
                store.make_room(handle, blob, evict).map(|()| (blob, handle))
            });
            self.inflater.restart();
            return Work { bytes: 0, cost: SEEK_COST };
        };
        if self.inflater.is_done() {
            return self.finish(store.entry(handle), Contents::Ready);
        }
        let (header, before) = (self.inflater.is_in_header(), self.inflater.progress());
        if self.inflater.step(blob.stream, store.bytes_mut(handle, blob), bytes).is_err() {
            return self.finish(store.entry(handle), Contents::Damaged);
        }
        let after = self.inflater.progress();
        let (read, bytes) = (after.0 - before.0, after.1 - before.1);
        let built_code = header && inflate::header_cost(blob.stream) > 0;
        let cost = if built_code { inflate::HEADER_STEP_COST } else { inflate::cost(read, bytes) };
        Work { bytes, cost }
    }

    fn finish(&mut self, entry: &mut Entry, contents: Contents) -> Work {
        entry.contents = contents;
        self.job = None;
        Work::default()
    }
}

fn queued(store: &mut Store, blob: Blob) -> Option<Handle> {
    store.find(blob).filter(|&handle| store.entry(handle).contents == Contents::Queued)
}
