//! Tells each widget whether one above it is disabled, so that it is drawn faint too.

use super::{Widget, service};
use crate::scene::{Context, EntityId, Service};

#[derive(Default)]
struct Dimming {
    changed: Vec<EntityId>,
}

pub(super) fn register(cx: &mut Context) {
    service::<Dimming>(cx);
    cx.watch::<Dimming>(cx.me());
}

impl Service for Dimming {
    fn late_update(&mut self, cx: &mut Context) {
        cx.take_changed::<Self>(&mut self.changed);
        for widget in self.changed.drain(..).map(EntityId::cast::<Widget>) {
            let Some(found) = cx.get(widget) else { continue };
            let is_within = cx.is_disabled_from_above(widget.id());
            if is_within != found.is_within_disabled {
                cx[widget].is_within_disabled = is_within;
            }
        }
    }
}
