//! Solves links: rods and ropes that hold bodies at a distance.
//!
//! Relaxing links one at a time carries a pull only so far in a pass, and a bridge would sag like
//! elastic. But where each link shares a body with the one made before it, their equations are
//! tridiagonal: one pass forward and one back solve the whole chain.
//!
//! The straight path through each pass is for a [plain](Row::is_plain) link. Whatever else a link
//! may be is marked cold, so that it takes no registers from that path.

use core::cell::Cell;
use core::hint::cold_path;
use core::mem::MaybeUninit;

use destructure_macros::{inner_kernel, optional};

use crate::math::FRACTION;
use crate::memory::overlay::Overlay;
use crate::physics::geometry::{
    MAX_SPEED, PX, Polar, Unit, X, Y, clamp, direction_inline, limit, max, min, reciprocal,
};
use crate::physics::store::{Joint, JointKind, MAX_LINKS, Slot, Store, flag, quarter_power};

/// Of an error that was there before the step, no more than this is corrected, as it becomes speed.
const MAX_CORRECTION: i32 = PX;
/// The most that one link makes up for, with what the rest of its chain adds.
const MAX_ERROR: i32 = 512 * PX;
/// The furthest that a pull would move a body of its chain's [`unit`](Chain::unit).
const MAX_PULL: i32 = 1024 * PX;
/// The furthest that it does move a body.
const MAX_DISTANCE: i32 = 2 * MAX_SPEED - 1;
/// The bodies that a link moves. The controller takes a character's move as a pull.
const MOVABLE: u32 = flag::AWAKE | flag::CHARACTER;
/// The greatest ratio of masses, in quarters of a doubling.
const MAX_RATIO: i32 = 16;
const ONE: i32 = 1 << FRACTION;

/// A link's equation. All but the normal have 12 fractional bits.
#[derive(Clone, Copy)]
#[repr(C)]
struct Row<'a> {
    ends: [End<'a>; 2],
    /// From its first end to its second.
    normal: [i16; 2],
    /// How much too long it is.
    error: i32,
    /// Half the inverse mass of each end.
    inverse_mass: (u16, u16),
    /// How much its own pull shortens it, or zero if it does nothing. The forward pass inverts this.
    diagonal: i32,
    /// How much the pull of the link before would shorten it, were their normals the same. The
    /// forward pass allows for the angle.
    coupling: i32,
    shared: Shared,
    /// Whether the shared body is awake.
    damps: bool,
    /// If it starts a chain, the [`unit`](Chain::unit) of the one that has ended.
    unit_before: u8,
    /// Whether it is a [plain joint](Joint::is_plain) that goes on from the second end of the link
    /// before, between [plain bodies](Chain::is_plain).
    is_plain: bool,
}

/// The end at which a link holds a body of the link before it.
#[derive(Clone, Copy)]
enum Shared {
    First,
    Second,
    /// It starts a chain.
    Neither,
}

impl<'a> Row<'a> {
    #[inline(always)]
    const fn new(ends: [End<'a>; 2], [first, second]: [i32; 2], coupling: i32) -> Self {
        Self {
            ends,
            normal: [0; 2],
            error: 0,
            inverse_mass: ((first >> 1) as u16, (second >> 1) as u16),
            diagonal: first + second,
            coupling,
            shared: Shared::First,
            damps: true,
            unit_before: 0,
            is_plain: false,
        }
    }
}

/// Solves every link. Without a call to `link`, a ROM has no code for it.
#[inline(always)]
pub fn solve(store: &mut Store<'_>) {
    if !store.shared.joints.is_empty()
        && let Some(solve) = optional!(links: fn(&mut Store<'_>) = solve_all)
    {
        solve(store);
    }
}

#[inline(never)]
fn solve_all(store: &mut Store<'_>) {
    let (slots, level) = (Cell::from_mut(store.slots).as_slice_of_cells(), Cell::new(Slot::EMPTY));
    let (level, mut rows) = (End(&level), [MaybeUninit::uninit(); MAX_LINKS]);
    let mut chain =
        Chain { slots, level, last: [level; 2], first_mass: 0, unit: 0, has_broken: false };
    Overlay::Links.load();
    run_passes(&mut store.shared.joints, &mut rows, &mut chain);
    store.shared.has_broken_links = chain.has_broken;
}

#[inner_kernel(links)]
fn run_passes<'a>(
    joints: &mut [Joint],
    rows: &mut [MaybeUninit<Row<'a>>; MAX_LINKS],
    chain: &mut Chain<'a>,
) {
    if !joints.is_empty() && joints.len() <= rows.len() {
        let rows = &mut rows[..joints.len()];
        connect(joints, rows, chain);
        #[expect(unsafe_code, reason = "clearing the rows first would add 5% to their cost")]
        // SAFETY: there is a joint for each row, so `connect` has written them all.
        let rows = unsafe { rows.assume_init_mut() };
        eliminate(joints, rows);
        substitute(joints, rows, chain);
    }
}

/// Finds the chains, and starts a row for each joint.
#[inline(always)]
fn connect<'a>(mut joints: &[Joint], mut rows: &mut [MaybeUninit<Row<'a>>], chain: &mut Chain<'a>) {
    const NONE: usize = usize::MAX;
    // The ends of the last link, and the index of its second if that is a plain body.
    let (slots, mut last, mut plain_body) = (chain.slots, chain.last, NONE);
    while let ([joint, ..], [row, ..]) = (joints, &mut *rows) {
        let (is_plain, other) =
            (joint.is_plain, if let Some(it) = joint.other { it as usize } else { NONE });
        if joint.body as usize == plain_body
            && other < slots.len()
            && chain.is_plain(End(&slots[other]))
            && (is_plain || joint.is_active())
        {
            (last, plain_body) = ([last[1], End(&slots[other])], other);
            row.write(Row { is_plain, ..Row::new(last, [ONE; 2], -ONE) });
        } else {
            cold_path();
            chain.last = last;
            chain.add(joint, row);
            last = chain.last;
            plain_body = if chain.is_plain(last[1]) { other } else { NONE };
        }
        (joints, rows) = (&joints[1..], &mut rows[1..]);
    }
}

/// The chain that a pass has come to.
struct Chain<'a> {
    slots: &'a [Cell<Slot>],
    level: End<'a>,
    /// The ends of its last link.
    last: [End<'a>; 2],
    /// The `log_mass` of its first body, whose inverse mass is 1.
    first_mass: u8,
    /// That which its pulls are reckoned for: the same, unless a body is over 16 times as heavy.
    unit: u8,
    /// Whether any link has broken, in this chain or another.
    has_broken: bool,
}

impl<'a> Chain<'a> {
    /// Whether a body needs neither waking nor weighing.
    #[inline(always)]
    const fn is_plain(&self, end: End<'_>) -> bool {
        const WOKEN: u32 = flag::AWAKE | flag::MOVED;
        end.slot().flags & WOKEN == WOKEN && end.slot().log_mass == self.first_mass
    }

    /// Goes on with a link of any kind, or starts again with it.
    #[inner_kernel(links)]
    fn add(&mut self, joint: &Joint, row: &mut MaybeUninit<Row<'a>>) {
        let Self { slots, level, last, unit: unit_before, .. } = *self;
        let (mut first, mut second) = (level, level);
        // The coupling is positive if both links hold the shared body by the same end.
        let (mut shared, mut between, mut sign) = (Shared::Neither, level, 0);
        if joint.is_active() && (joint.body as usize) < slots.len() {
            first = End(&slots[joint.body as usize]);
            if let Some(other) = joint.other
                && (other as usize) < slots.len()
            {
                second = End(&slots[other as usize]);
                if (first.slot().flags | second.slot().flags) & flag::MOVED != 0 {
                    first.wake();
                    second.wake();
                }
                if second.is(last[0]) || second.is(last[1]) {
                    (shared, between, sign) =
                        (Shared::Second, second, if second.is(last[1]) { 1 } else { -1 });
                }
            }
            if first.is(last[0]) || first.is(last[1]) {
                (shared, between, sign) =
                    (Shared::First, first, if first.is(last[0]) { 1 } else { -1 });
            }
        }
        self.last = [first, second];
        if matches!(shared, Shared::Neither) {
            let takes_own = second.is(level) || first.slot().is(flag::DYNAMIC | flag::CHARACTER);
            self.first_mass = if takes_own { first } else { second }.slot().log_mass;
            self.unit = self.first_mass;
        }
        let inverse_mass = [self.weigh(first), self.weigh(second)];
        let coupling = sign * if between.is(first) { inverse_mass[0] } else { inverse_mass[1] };
        let damps = between.slot().is(flag::AWAKE);
        row.write(Row {
            shared,
            damps,
            unit_before,
            ..Row::new([first, second], inverse_mass, coupling)
        });
    }

    /// A body's inverse mass, from 1/16 to 16.
    #[inner_kernel(links)]
    fn weigh(&mut self, end: End<'_>) -> i32 {
        if !end.slot().is(MOVABLE) {
            return 0;
        }
        let log_mass = end.slot().log_mass as i32;
        self.unit = max(self.unit as i32, log_mass - MAX_RATIO) as u8;
        power(limit(self.first_mass as i32 - log_mass, MAX_RATIO) + MAX_RATIO)
    }
}

/// The forward pass: measures each link, and takes the row before out of its row.
#[inner_kernel(links)]
fn eliminate(mut joints: &[Joint], mut rows: &mut [Row<'_>]) {
    // Knowing this, the loop counts only one of them.
    if rows.len() != joints.len() {
        return;
    }
    let mut before: Option<&Row<'_>> = None;
    while let ([joint, ..], [row, later @ ..]) = (joints, rows) {
        before = if let Some(normal) = measure(joint, row) {
            match before {
                Some(before) if row.coupling != 0 => subtract(row, normal, before),
                _ => {
                    cold_path();
                    row.coupling = 0
                }
            }
            row.diagonal = reciprocal(row.diagonal);
            Some(row)
        } else {
            cold_path();
            (row.diagonal, row.is_plain) = (0, false);
            None
        };
        (joints, rows) = (&joints[1..], later);
    }
}

/// Finds a link's normal and its error. None if it does nothing.
#[inline(always)]
fn measure(joint: &Joint, row: &mut Row<'_>) -> Option<Unit> {
    let ([mut near, mut far], mut damping) = (row.ends, !0);
    if !row.is_plain {
        cold_path();
        if row.diagonal == 0 {
            return None;
        }
        damping = if row.damps { !0 } else { 0 };
        if matches!(row.shared, Shared::Second) {
            (near, far) = (far, near);
        }
    }
    let (x, y) = (damp_and_span(near, far, damping, X), damp_and_span(near, far, damping, Y));
    let (mut was, mut now) = ([x.0, y.0], [x.1, y.1]);
    if !row.is_plain {
        cold_path();
        let ([from, to], sign) =
            (joint.anchors, if matches!(row.shared, Shared::Second) { -1 } else { 1 });
        let (x, y) = (to[X] - from[X], to[Y] - from[Y]);
        was = [x + sign * was[X], y + sign * was[Y]];
        now = [x + sign * now[X], y + sign * now[Y]];
    }

    let Polar(normal, length) = direction_inline(now[X], now[Y]);
    row.normal = [normal.0[X] as i16, normal.0[Y] as i16];
    let (old, is_rope) =
        (normal.long_dot(was) - joint.length, matches!(joint.kind, JointKind::Rope));
    let mut error = length - joint.length - max(old - MAX_CORRECTION, 0);
    if !is_rope {
        error -= min(old + MAX_CORRECTION, 0);
    }
    row.error = error;
    if error as u32 > 2 * MAX_SPEED as u32 {
        cold_path();
        row.error = limit(error, 2 * MAX_SPEED);
        if is_rope && error < 0 && joint.pull <= 0 {
            return None;
        }
    }
    Some(normal)
}

/// The way from one middle to another on an axis: a step ago, and now. The near body first loses a
/// little of its speed, so that a bridge comes to rest; `damping` masks how much.
#[inline(always)]
fn damp_and_span(near: End<'_>, far: End<'_>, damping: i32, axis: usize) -> (i32, i32) {
    let from = near.slot();
    let loss = (from.travel(axis) / 64) & damping;
    near.shift_along(axis, -loss);
    let to = far.slot();
    (
        to.was[axis].middle() - from.was[axis].middle(),
        to.now[axis].middle() - from.now[axis].middle() + loss,
    )
}

/// One step of Gaussian elimination.
#[inline(always)]
const fn subtract(row: &mut Row<'_>, Unit(normal): Unit, before: &Row<'_>) {
    let dot = normal[X] * before.normal[X] as i32 + normal[Y] * before.normal[Y] as i32;
    row.coupling = (row.coupling * (dot >> (2 * Unit::BITS - FRACTION))) >> FRACTION;
    let factor = times(row.coupling, before.diagonal);
    row.error -= times(before.error, factor);
    // A little give keeps a chain that is pulled straight from having no answer.
    row.diagonal = max(row.diagonal - times(row.coupling, factor), 0) + (row.diagonal >> 7);
}

/// The backward pass: finds each link's pull, and moves its bodies.
#[inline(always)]
fn substitute(mut joints: &mut [Joint], mut rows: &mut [Row<'_>], chain: &mut Chain<'_>) {
    // The link after this one has left its near end, to be moved for both at once.
    let mut next = Displacement { end: chain.level, toward: Unit([0; 2]), distance: 0 };
    let (mut pull, mut coupling) = (0, 0);
    while let ([earlier_joints @ .., joint], [earlier_rows @ .., row]) = (joints, rows) {
        'row: {
            let mut error = row.error - times(pull, coupling);
            let sign = error >> 31;
            if error ^ sign >= MAX_ERROR {
                cold_path();
                error = (MAX_ERROR ^ sign) - sign;
            }
            (pull, coupling) = (times(error, row.diagonal), row.coupling);
            let (mut near, mut far) = (pull, pull);
            if row.is_plain && (pull as u32) < MAX_PULL as u32 {
                (joint.pull, joint.log_mass) = (pull, chain.unit);
            } else {
                cold_path();
                if row.diagonal != 0 {
                    pull = restrain(joint, pull, chain);
                    (joint.pull, joint.log_mass) = (pull, chain.unit);
                }
                match row.shared {
                    Shared::First => {}
                    Shared::Second => reverse(row),
                    Shared::Neither => chain.unit = row.unit_before,
                }
                if pull | next.distance == 0 {
                    break 'row;
                }
                near = times(pull, 2 * row.inverse_mass.0 as i32);
                far = times(pull, 2 * row.inverse_mass.1 as i32);
            }
            if !next.end.is(row.ends[1]) {
                cold_path();
                if next.end.is(row.ends[0]) {
                    near -= next.cancel(near, joint);
                }
                displace(next.end, next.toward.0[X], next.toward.0[Y], next.distance);
                next.distance = 0;
            }
            far -= next.cancel(far, joint);
            // One test does for both, as most links are in tension.
            if (far | next.distance) as u32 >= (MAX_DISTANCE & -PX) as u32 {
                cold_path();
                (far, next.distance) =
                    (limit(far, MAX_DISTANCE), limit(next.distance, MAX_DISTANCE));
            }
            let ahead = next.toward.times(next.distance);
            let toward = Unit([row.normal[X] as i32, row.normal[Y] as i32]);
            let back = toward.times(far);
            row.ends[1].shift([ahead[X] - back[X], ahead[Y] - back[Y]]);
            next = Displacement { end: row.ends[0], toward, distance: near };
        }
        (joints, rows) = (earlier_joints, earlier_rows);
    }
    displace(next.end, next.toward.0[X], next.toward.0[Y], next.distance);
}

/// As much of a pull as a link can give. It breaks if that is for want of strength.
#[inline(always)]
const fn restrain(joint: &mut Joint, pull: i32, chain: &mut Chain<'_>) -> i32 {
    let least = if matches!(joint.kind, JointKind::Rope) { 0 } else { -MAX_PULL };
    let pull = clamp(pull, least, MAX_PULL);
    if joint.strength == 0 {
        return pull;
    }
    let borne = limit(pull, greatest_pull(joint.strength, chain.unit));
    if borne != pull {
        (joint.kind, chain.has_broken) = (JointKind::Broken, true);
    }
    borne
}

/// How far a force moves a body of this `log_mass` in a step.
#[inline(always)]
const fn greatest_pull(force: i32, log_mass: u8) -> i32 {
    // Than the greatest mass, 1,024.
    let lighter_by = 4 * (FRACTION as i32 + 10) - log_mass as i32;
    ((force as i64 * power(lighter_by) as i64) >> 18) as i32
}

/// Turns a row round, so that its shared end is its first.
#[inline(always)]
const fn reverse(row: &mut Row<'_>) {
    row.ends = [row.ends[1], row.ends[0]];
    row.inverse_mass = (row.inverse_mass.1, row.inverse_mass.0);
    row.normal = [-row.normal[X], -row.normal[Y]];
}

/// How a link's pull moves one of its bodies.
struct Displacement<'a> {
    end: End<'a>,
    toward: Unit,
    distance: i32,
}

impl Displacement<'_> {
    /// Two pulls that nearly cancel also draw a body into line. Past a quarter of a link they would
    /// overshoot, and the chain would zigzag. Leaves that much out, and gives it.
    #[inline(always)]
    const fn cancel(&mut self, other: i32, joint: &Joint) -> i32 {
        let excess = max(min(self.distance, other) - (joint.length >> 2), 0);
        self.distance -= excess;
        excess
    }
}

/// Carries out a [`Displacement`], whose parts come in registers.
#[inner_kernel(links)]
fn displace(end: End<'_>, x: i32, y: i32, distance: i32) {
    end.shift(Unit([x, y]).times(limit(distance, MAX_DISTANCE)));
}

/// What a link holds: a body, or for a pin the level, which is an empty slot.
#[derive(Clone, Copy)]
struct End<'a>(&'a Cell<Slot>);

#[expect(unsafe_code, reason = "`Cell::set` would copy the whole slot")]
impl End<'_> {
    /// Only the fields that are used are read.
    #[inline(always)]
    const fn slot(self) -> Slot {
        self.0.get()
    }

    #[inline(always)]
    fn is(self, other: Self) -> bool {
        core::ptr::eq(self.0, other.0)
    }

    #[inline(always)]
    const fn shift(self, [x, y]: [i32; 2]) {
        self.shift_along(X, x);
        self.shift_along(Y, y);
    }

    #[inline(always)]
    const fn shift_along(self, axis: usize, by: i32) {
        // SAFETY: a `Cell` lends no references, and this one ends here.
        unsafe { &mut *self.0.as_ptr() }.now[axis].shift(by);
    }

    #[inline(always)]
    const fn wake(self) {
        // SAFETY: as in `shift_along`.
        unsafe { &mut *self.0.as_ptr() }.wake();
    }
}

/// 256 times the fourth root of 2 to the power `quarters`, from 0 to 63.
#[inline(always)]
const fn power(quarters: i32) -> i32 {
    static TABLE: [i32; 64] = {
        let (mut table, mut at) = ([0; _], 0);
        while at < table.len() {
            table[at] = quarter_power(at as u32) << (at / 4);
            at += 1;
        }
        table
    };
    TABLE[quarters as usize % TABLE.len()]
}

/// A fixed-point product.
#[inline(always)]
const fn times(value: i32, factor: i32) -> i32 {
    ((value as i64 * factor as i64) >> FRACTION) as i32
}
