//! A character's hold on a link. He becomes a body in its chain: the link is cut in two at his hands.

use super::links::{self, LinkError};
use crate::physics::geometry::{PX, Polar, X, Y, direction};
use crate::physics::store::{Joint, JointKind, LinkId, Store};

/// Neither part is shorter than this, or it would have no direction.
const MIN_PART: i32 = PX;
/// A link that is stretched by this much has him against something, and he climbs it no further.
const MAX_STRETCH: i32 = 2 * PX;

/// The nearest link within `reach` of a point, that is not this character's.
pub fn nearest(store: &Store<'_>, character: usize, point: [i32; 2], reach: i32) -> Option<LinkId> {
    let others = store.shared.joints.iter().filter(|it| can_be_gripped(it, character));
    let distances =
        others.filter_map(|joint| Some((project(store, joint, point, reach)?.1, joint.id)));
    distances.min_by_key(|&(distance, _)| distance).map(|(_, id)| id)
}

fn can_be_gripped(joint: &Joint, character: usize) -> bool {
    joint.is_active() && !joint.is_gripped && joint.bodies().all(|body| body != character)
}

/// How far along a link its nearest place to a point is, and how far off that is, if within `reach`.
fn project(store: &Store<'_>, joint: &Joint, point: [i32; 2], reach: i32) -> Option<(i32, i32)> {
    let [from, to] = joint.ends(store.slots);
    let is_beside = |axis: usize| {
        (from[axis].min(to[axis]) - reach..=from[axis].max(to[axis]) + reach).contains(&point[axis])
    };
    if !is_beside(X) || !is_beside(Y) {
        return None;
    }
    let (Polar(way, length), offset) =
        (direction(to[X] - from[X], to[Y] - from[Y]), [point[X] - from[X], point[Y] - from[Y]]);
    let (along, aside) = (way.dot(offset), way.dot([offset[Y], -offset[X]]));
    let distance = direction(along - along.clamp(0, length), aside).1;
    (distance <= reach).then_some((along, distance))
}

/// `hands` is from his middle. Gives `LinkError::Length` if the link is out of `reach`.
pub fn take(
    store: &mut Store<'_>,
    character: usize,
    hands: [i32; 2],
    link: LinkId,
    reach: i32,
) -> Result<(), LinkError> {
    let joints = &store.shared.joints;
    let at = joints
        .iter()
        .position(|it| it.id == link && can_be_gripped(it, character))
        .ok_or(LinkError::Body)?;
    let point = [X, Y].map(|axis| store.slots[character].now[axis].middle() + hands[axis]);
    let (along, _) = project(store, &joints[at], point, reach).ok_or(LinkError::Length)?;
    split(store, at, character, hands, along)?;
    links::regroup(store);
    Ok(())
}

/// The link keeps its first end and its id, and a new one goes on from him to its second end.
fn split(
    store: &mut Store<'_>,
    at: usize,
    character: usize,
    hands: [i32; 2],
    along: i32,
) -> Result<(), LinkError> {
    let joints = &mut store.shared.joints;
    let whole = joints[at];
    let length = along.min(whole.length - MIN_PART).max(MIN_PART);
    let part = Joint { is_gripped: true, is_plain: false, ..whole };
    let mut parts = [
        Joint { other: Some(character as u8), anchors: [whole.anchors[0], hands], length, ..part },
        Joint {
            id: LinkId(store.shared.links_made),
            body: character as u8,
            anchors: [hands, whole.anchors[1]],
            length: (whole.length - length).max(MIN_PART),
            ..part
        },
    ];
    // A chain must stay in order, to be solved as one.
    let holds = |at: usize, body| {
        joints.get(at).is_some_and(|it| it.bodies().any(|it| Some(it as u8) == body))
    };
    if holds(at + 1, Some(whole.body)) || holds(at.wrapping_sub(1), whole.other) {
        parts.reverse();
    }
    joints.push(parts[1]).map_err(|_| LinkError::Full)?;
    joints[at] = parts[0];
    joints[at + 1..].rotate_right(1);
    store.shared.links_made = store.shared.links_made.wrapping_add(1);
    Ok(())
}

/// Where the two parts of a character's link are: the one that ends at him, and the one that goes on.
fn parts(store: &Store<'_>, character: usize) -> Option<[usize; 2]> {
    let (him, joints) = (character as u8, &store.shared.joints);
    let find = |is_it: fn(&Joint, u8) -> bool| {
        joints.iter().position(|it| it.is_gripped && it.is_active() && is_it(it, him))
    };
    Some([find(|it, him| it.other == Some(him))?, find(|it, him| it.body == him)?])
}

/// Whether he has a link, and both its parts are whole.
pub fn holds(store: &Store<'_>, character: usize) -> bool {
    parts(store, character).is_some()
}

/// Makes his link one again, and gives where it is.
fn join(store: &mut Store<'_>, character: usize) -> Option<usize> {
    let [first, second] = parts(store, character)?;
    let joints = &mut store.shared.joints;
    let (Joint { other, anchors: [_, end], .. }, whole) = (joints[second], &mut joints[first]);
    (whole.other, whole.anchors[1], whole.length, whole.is_gripped) =
        (other, end, whole.full_length, false);
    joints.remove(second);
    Some(first - usize::from(second < first))
}

/// Ends his hold on a link or on a body. If a part of the link was cut, the other goes too.
pub fn release(store: &mut Store<'_>, character: usize) {
    if join(store, character).is_some() {
        links::unmark(store, character);
    }
    links::remove_where(store, |it| {
        it.bodies().any(|body| body == character)
            && it.kind != JointKind::Broken
            && (it.is_gripped || it.kind == JointKind::Carry)
    });
}

/// Moves him toward the higher end of his link, or the lower if `distance` is negative.
pub fn climb(store: &mut Store<'_>, character: usize, distance: i32) {
    let Some([first, second]) = parts(store, character) else {
        return wind(store, character, distance);
    };
    let joints = &store.shared.joints;
    let is_first_higher =
        joints[first].ends(store.slots)[0][Y] <= joints[second].ends(store.slots)[1][Y];
    let toward_first = is_first_higher == (distance > 0);
    let [ahead, behind] = if toward_first { [first, second] } else { [second, first] };
    if is_stretched(store, ahead) {
        return;
    }
    let joints = &mut store.shared.joints;
    let step = distance.abs().min(joints[ahead].length - MIN_PART);
    joints[ahead].length -= step;
    joints[behind].length += step;
    if step == 0 {
        let (knot, hands) = (
            if toward_first { Some(joints[first].body) } else { joints[second].other },
            joints[second].anchors[0],
        );
        knot.into_iter().for_each(|knot| pass_knot(store, character, hands, knot));
    }
}

/// Moves his hold to the next link of a body that he has climbed to, if it has one.
fn pass_knot(store: &mut Store<'_>, character: usize, hands: [i32; 2], knot: u8) {
    let is_next = |it: &&Joint| {
        can_be_gripped(it, character) && it.bodies().any(|body| body == usize::from(knot))
    };
    let Some(&next) = store.shared.joints.iter().find(is_next) else { return };
    join(store, character);
    if let Some(at) = store.shared.joints.iter().position(|it| it.id == next.id) {
        // Joining the last has made room.
        let _ = split(store, at, character, hands, if next.body == knot { 0 } else { next.length });
    }
}

/// Shortens a link that a game has tied to him, or lets it out again.
fn wind(store: &mut Store<'_>, character: usize, distance: i32) {
    const SHORTEST: i32 = 8 * PX;
    let is_his = |it: &Joint| it.is_active() && it.bodies().any(|body| body == character);
    let Some(at) = store.shared.joints.iter().position(is_his) else { return };
    if distance < 0 || !is_stretched(store, at) {
        let joint = &mut store.shared.joints[at];
        joint.length = (joint.length - distance).max(SHORTEST).min(joint.full_length);
    }
}

fn is_stretched(store: &Store<'_>, at: usize) -> bool {
    let joint = &store.shared.joints[at];
    let [from, to] = joint.ends(store.slots);
    direction(to[X] - from[X], to[Y] - from[Y]).1 > joint.length + MAX_STRETCH
}
