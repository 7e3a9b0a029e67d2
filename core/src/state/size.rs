//! Arithmetic on [`State::MAX_BYTES`](super::State::MAX_BYTES), where anything unknown makes the
//! result unknown.

/// Of fields that follow each other.
pub const fn sum(mut sizes: &[Option<usize>]) -> Option<usize> {
    let mut total = 0_usize;
    while let [size, rest @ ..] = sizes {
        let Some(size) = *size else { return None };
        (total, sizes) = (total.saturating_add(size), rest);
    }
    Some(total)
}

/// Of variants, of which a value is one.
pub const fn largest(mut sizes: &[Option<usize>]) -> Option<usize> {
    let mut most = 0;
    while let [size, rest @ ..] = sizes {
        let Some(size) = *size else { return None };
        (most, sizes) = (if size > most { size } else { most }, rest);
    }
    Some(most)
}

/// Of `count` values of one type.
pub(crate) const fn times(size: Option<usize>, count: usize) -> Option<usize> {
    let Some(size) = size else { return None };
    Some(size.saturating_mul(count))
}
