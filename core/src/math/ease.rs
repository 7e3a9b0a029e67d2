//! Going from one value to another: in a straight line, or along an easing curve.

use super::{Angle, Fix, ratio};
use crate::state::State;

/// So much of the way from one number to another: 0 is the first, and 1 the second.
#[inline]
pub const fn lerp(from: Fix, to: Fix, share: Fix) -> Fix {
    from.wrapping_add(to.wrapping_sub(from).wrapping_mul(share))
}

/// How a movement speeds up and slows down.
///
/// ```
/// # use destructure_engine::{math::{Ease, lerp}, prelude::*};
/// let (age, ticks) = (15, 30);
/// assert_eq!(lerp(px(0), px(100), Ease::Out.after(age, ticks)), px(75));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// From rest.
    In,
    /// To rest.
    Out,
    /// From rest to rest.
    InOut,
    /// A tenth too far, and back.
    Overshoot,
    /// Past the end and back several times, as a spring does.
    Elastic,
    /// Off the end and back to it, as a dropped ball does.
    Bounce,
}

impl Ease {
    /// The share of the way that it has gone, at a share of its time. It is exactly 0 up to 0, and 1 from 1.
    pub fn at(self, time: Fix) -> Fix {
        let time = time.clamp(Fix::ZERO, Fix::ONE);
        let left = Fix::ONE - time;
        match self {
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => Fix::ONE - left * left,
            Self::InOut => time * time * (const { ratio(3, 1) } - time * 2),
            Self::Overshoot => Fix::ONE - left * left * (Fix::ONE - time * const { ratio(27, 10) }),
            Self::Elastic => Fix::ONE - left * left * left * Angle::turns(time * 3).cos(),
            Self::Bounce => {
                let swing = Angle::turns(time * (time + const { ratio(3, 4) })).cos();
                Fix::ONE - left * (left + Fix::ONE) / 2 * swing.abs()
            }
        }
    }

    /// As [`at`](Self::at), `age` ticks into a movement of `ticks`. It divides.
    pub fn after(self, age: u32, ticks: u32) -> Fix {
        if age >= ticks {
            return Fix::ONE;
        }
        // The quotient must stay within 32 bits.
        let excess = ticks.ilog2().saturating_sub(Fix::INT_NBITS - 1);
        self.at(Fix::from_bits(((age >> excess << Fix::FRAC_NBITS) / (ticks >> excess)) as i32))
    }
}

#[cfg(test)]
mod tests {
    use super::Ease::*;
    use super::*;

    #[test]
    fn every_curve_runs_from_nothing_to_everything_with_no_jump() {
        for ease in [Linear, In, Out, InOut, Overshoot, Elastic, Bounce] {
            let curve: Vec<_> = (0..=200).map(|age| ease.after(age, 200)).collect();
            assert_eq!([curve[0], curve[200]], [Fix::ZERO, Fix::ONE], "{ease:?}");
            assert!(curve.windows(2).all(|it| it[0].dist(it[1]) < ratio(1, 10)), "{ease:?}");
            let goes_past = curve.iter().any(|&it| it > ratio(21, 20));
            assert_eq!(goes_past, matches!(ease, Overshoot | Elastic), "{ease:?}");
            assert_eq!([ease.at(Fix::MIN), ease.at(Fix::MAX)], [Fix::ZERO, Fix::ONE]);
        }
    }

    #[test]
    fn any_length_of_time_will_do() {
        assert_eq!(Linear.after(0, 0), Fix::ONE);
        assert_eq!(Linear.after(1 << 30, 1 << 31), ratio(1, 2));
    }
}
