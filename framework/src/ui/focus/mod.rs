//! Which widget keys and pads act on.

mod search;
mod steering;

use steering::{Intents, Steering};

use super::{Widget, WidgetInput, service};
use crate::geometry::{Rect, invert};
use crate::scene::{Context, EntityId, Propagation, Service};

#[derive(Default)]
struct Focus {
    holder: Option<EntityId>,
    /// A player who only taps is never shown a ring.
    is_ring_shown: bool,
    steering: Steering,
    /// Whether to scroll to the holder, and whether a layout has had its turn since that was asked.
    is_unshown: bool,
    is_laid_out: bool,
    safe_area: Option<Rect>,
}

/// The event that keeps a widget's own record of the focus, since it may be lent out when that moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FocusLook {
    pub has_focus: bool,
    pub has_ring: bool,
}

pub(super) fn install(cx: &mut Context) {
    if cx.service::<Focus>().is_none() {
        cx.add_service(Focus::default());
        cx.listen_to(cx.root(), 0, |intents: &mut Intents, cx| {
            intents.carry_out(cx);
            Propagation::Stop
        });
    }
}

fn state<'a>(cx: &'a mut Context) -> &'a mut Focus {
    install(cx);
    service(cx)
}

/// # Focus
impl Context<'_> {
    /// The [`Widget`] that keys and pads act on.
    pub fn focused(&self) -> Option<EntityId> {
        self.service::<Focus>()?.holder
    }

    /// Gives a widget the focus, and scrolls to it. It loses that when it is hidden, disabled, paused or removed.
    pub fn focus(&mut self, widget: impl Into<EntityId>) {
        hand_over(self, Some(widget.into()));
    }

    /// Leaves no widget with the focus.
    pub fn clear_focus(&mut self) {
        hand_over(self, None);
    }
}

/// For a touch, which also puts the ring away.
pub(super) fn follow_touch(cx: &mut Context, takes_focus: bool) {
    state(cx).is_ring_shown = false;
    let is_typed_in =
        |id: &EntityId| cx.try_get(id.cast::<Widget>()).is_ok_and(|it| it.takes_typing);
    mark(cx, if takes_focus { Some(cx.me()) } else { cx.focused().filter(|it| !is_typed_in(it)) });
}

fn hand_over(cx: &mut Context, holder: Option<EntityId>) {
    mark(cx, holder);
    let focus = state(cx);
    (focus.is_unshown, focus.is_laid_out) = (true, false);
}

fn mark(cx: &mut Context, holder: Option<EntityId>) {
    let focus = state(cx);
    let (old, has_ring) = (std::mem::replace(&mut focus.holder, holder), focus.is_ring_shown);
    if let Some(old) = old.filter(|_| old != holder) {
        blur(cx, old);
    }
    if let Some(new) = holder {
        cx.send(new, FocusLook { has_focus: true, has_ring });
        if old != holder {
            cx.send(new, WidgetInput::Focus);
        }
    }
}

fn blur(cx: &mut Context, widget: EntityId) {
    cx.send(widget, FocusLook::default());
    cx.send(widget, WidgetInput::Blur);
}

/// Asks each widget above this one to bring it into view.
fn show(cx: &mut Context, widget: EntityId) {
    let Some(area) = search::screen_box(cx, widget) else { return };
    let mut next = cx.parent(widget);
    while let Some(above) = next {
        if let Some(to_local) = cx.screen_transform(above).and_then(invert) {
            cx.send(above, WidgetInput::Show(area.transformed(to_local)));
        }
        next = cx.parent(above);
    }
}

impl Service for Focus {
    fn update(&mut self, cx: &mut Context) {
        if let Some(lost) = self.holder.take_if(|it| !search::is_usable(cx, *it)) {
            blur(cx, lost);
        }
        if self.is_laid_out
            && std::mem::take(&mut self.is_unshown)
            && let Some(holder) = self.holder
        {
            show(cx, holder);
        }
        // As an event, so that what a widget does about it can use this service.
        if let Some(intents) = self.steering.read(cx) {
            cx.send(cx.root(), intents);
        }
    }

    fn late_update(&mut self, cx: &mut Context) {
        // A keyboard or a turn of the phone can leave the holder out of sight.
        let area = Some(cx.viewport().safe_area());
        self.is_unshown |= std::mem::replace(&mut self.safe_area, area) != area;
        self.is_laid_out = true;
    }

    fn on_pause(&mut self, cx: &mut Context) {
        if let Some(holder) = self.holder {
            blur(cx, holder);
        }
    }

    fn on_resume(&mut self, cx: &mut Context) {
        if let Some(holder) = self.holder {
            cx.send(holder, FocusLook { has_focus: true, has_ring: self.is_ring_shown });
            cx.send(holder, WidgetInput::Focus);
        }
    }
}
