//! What menus, tooltips and dragged things share: they float over all else on the HUD, and no snapshot keeps them.

use glam::{Vec2, vec2};

use crate::geometry::Rect;
use crate::scene::{Context, Entity, Handle};

pub(super) fn add<T: Entity>(cx: &mut Context, popup: T) -> Handle<T> {
    cx.transient(|cx| {
        let hud = cx.hud();
        let added = cx.add_internal(hud, popup);
        cx.set_z(added, i32::MAX);
        added
    })
}

/// A box within `room`, centred on `beside`. It is on the side of that which is preferred, unless only the other has room.
pub(super) fn place(size: Vec2, beside: Rect, prefers_above: bool, room: Rect) -> Rect {
    let (above, below) = (beside.min.y - room.min.y, room.max.y - beside.max.y);
    let is_above = if above.min(below) >= size.y { prefers_above } else { above > below };
    let size = size.min(room.size());
    let corner = vec2(
        beside.center().x - size.x / 2.0,
        if is_above { beside.min.y - size.y } else { beside.max.y },
    );
    let corner = corner.min(room.max - size).max(room.min);
    Rect::from_corners(corner, corner + size)
}
