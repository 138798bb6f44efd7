//! Tells collisions the way that a fast entity has gone, so that it passes through nothing.

use glam::Vec2;
use smallvec::SmallVec;

use super::{Bounds, Motion, Slide, parent_to_world};
use crate::gameplay::Collider;
use crate::gameplay::collision::{Index, Path, is_fast};
use crate::geometry::Transform;
use crate::scene::Context;

/// It has gone from `start`, by the motion's corners, to `unbounded`. Its bounds have then left it at `end`.
pub(super) fn report(
    start: Vec2,
    unbounded: Vec2,
    end: Transform,
    motion: &Motion,
    cx: &mut Context,
) {
    let Some(collider) = cx.component::<Collider>(cx.me()) else { return };
    let width = collider.shape().width() * end.scale.abs().min_element();
    let mut stops = [start].into_iter().chain(motion.corners.iter().copied());
    if !stops.any(|stop| is_fast(stop.distance(unbounded), width)) {
        return;
    }
    let (mut legs, mut from) = (SmallVec::<[_; 4]>::new(), start);
    for &corner in &motion.corners {
        legs.push([std::mem::replace(&mut from, corner), corner]);
    }
    match motion.bounds {
        Bounds::Wrap(area) | Bounds::Bounce(area) if motion.position != unbounded => {
            let edge = unbounded.max(area.min).min(area.max);
            let is_wrapped = matches!(motion.bounds, Bounds::Wrap(_));
            let entry = if is_wrapped { end.position - (unbounded - edge) } else { edge };
            legs.extend([[from, edge], [entry, end.position]]);
        }
        // A subclass's own `keep_in_bounds` may have put it anywhere.
        _ if motion.position != unbounded => legs.push([from, unbounded]),
        _ => legs.push([from, end.position]),
    }
    let (me, to_world) = (cx.me(), parent_to_world(cx));
    let legs =
        legs.into_iter().map(|leg| leg.map(|end| to_world.transform_point2(end).extend(0.0)));
    if let Some((mut path, index)) = Path::of_legs(legs).zip(cx.try_resource_mut::<Index>()) {
        path.is_sliding = motion.mover::<Slide>().is_some();
        index.set_path(me, path);
    }
}
