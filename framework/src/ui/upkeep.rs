//! Tells each widget of what has changed around it: a widget above that is disabled, or files that are reloaded.

use super::{Widget, WidgetChange, service};
use crate::scene::{AssetsReloaded, Context, EntityId, Service};

#[derive(Default)]
struct Upkeep {
    changed: Vec<EntityId>,
}

pub(super) fn register(cx: &mut Context) {
    if cx.service::<Upkeep>().is_none() {
        cx.install(|cx| _ = cx.listen_to(cx.root(), 0, |_: &mut AssetsReloaded, cx| restyle(cx)));
    }
    service::<Upkeep>(cx);
    cx.watch::<Upkeep>(cx.me());
}

fn restyle(cx: &mut Context) {
    for widget in Vec::from_iter(cx.handles::<Widget>()) {
        let theme = cx[widget].theme().latest();
        cx.lend(widget, |widget, cx| widget.take_theme(theme, cx));
        cx.send(widget, WidgetChange::Restyled);
    }
}

impl Service for Upkeep {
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
