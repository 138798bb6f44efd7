//! Which widget keys and pads act on.

mod navigation;
mod search;

pub(super) use navigation::send_input;
use navigation::{NavigationInput, Navigator};
pub(super) use search::is_open;

use super::{Layout, Widget, WidgetInput, service};
use crate::geometry::{Rect, invert};
use crate::input::Modifiers;
use crate::scene::{Back, Context, EntityId, Propagation, Scene, Service, Tapped};

#[derive(Default)]
struct Focus {
    focused: Option<EntityId>,
    /// A player who only taps is never shown a ring.
    is_ring_shown: bool,
    /// An open menu, which gets all input while the focus stays where it is.
    captor: Option<EntityId>,
    /// Those of the stroke that is being handed out.
    modifiers: Modifiers,
    navigator: Navigator,
    /// Whether to scroll to the focused widget, and whether a layout has had its turn since that was asked.
    needs_scroll: bool,
    is_laid_out: bool,
    safe_area: Option<Rect>,
}

/// The event that keeps a widget's own record of the focus, since it may be lent out when that moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FocusState {
    pub has_focus: bool,
    pub has_ring: bool,
}

pub(super) fn install(cx: &mut Context) {
    if cx.service::<Focus>().is_none() {
        cx.install(|cx| {
            cx.add_service(Focus::default());
            cx.listen_to(cx.root(), 0, |input: &mut NavigationInput, cx| {
                input.apply(cx);
                Propagation::Stop
            });
            cx.listen_to(cx.root(), 0, |Tapped(first): &mut Tapped, cx| {
                if first.is_none_or(|id| cx.is_a::<Layout>(id)) && captor(cx).is_none() {
                    follow_touch(cx, false);
                }
            });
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
        focused(self)
    }

    /// Gives a widget the focus, and scrolls to it. It loses that when it is hidden, disabled, paused or removed.
    pub fn focus(&mut self, widget: impl Into<EntityId>) {
        focus_and_show(self, Some(widget.into()));
    }

    /// Leaves no widget with the focus.
    pub fn clear_focus(&mut self) {
        focus_and_show(self, None);
    }
}

pub(super) fn capture(cx: &mut Context) {
    state(cx).captor = Some(cx.me());
}

fn captor(scene: &Scene) -> Option<EntityId> {
    scene.service::<Focus>()?.captor.filter(|id| scene.contains(*id))
}

#[cfg(target_os = "android")]
pub(crate) fn has_popup(scene: &Scene) -> bool {
    captor(scene).is_some()
}

pub(super) fn focused(scene: &Scene) -> Option<EntityId> {
    scene.service::<Focus>()?.focused
}

pub(super) fn modifiers(cx: &mut Context) -> Modifiers {
    state(cx).modifiers
}

/// Has Back call `dismiss` in place of the screen's `on_back`, for as long as the running entity lasts, whenever that
/// returns true.
pub(super) fn take_back(cx: &mut Context, dismiss: impl Fn(&mut Context) -> bool + 'static) {
    cx.listen_to(
        cx.root(),
        0,
        move |_: &mut Back, cx| if dismiss(cx) { Propagation::Stop } else { Propagation::Continue },
    );
}

/// For a touch, which also puts the ring away.
pub(super) fn follow_touch(cx: &mut Context, takes_focus: bool) {
    state(cx).is_ring_shown = false;
    let is_typed_in =
        |id: &EntityId| cx.try_get(id.cast::<Widget>()).is_ok_and(|widget| widget.takes_typing);
    let kept = cx.focused().filter(|id| !is_typed_in(id));
    set_focused(cx, if takes_focus { Some(cx.me()) } else { kept });
}

fn focus_and_show(cx: &mut Context, focused: Option<EntityId>) {
    set_focused(cx, focused);
    let focus = state(cx);
    (focus.needs_scroll, focus.is_laid_out) = (true, false);
}

fn set_focused(cx: &mut Context, focused: Option<EntityId>) {
    let focus = state(cx);
    let (old, has_ring) = (std::mem::replace(&mut focus.focused, focused), focus.is_ring_shown);
    if let Some(old) = old.filter(|_| old != focused) {
        blur(cx, old);
    }
    if let Some(new) = focused {
        cx.send(new, FocusState { has_focus: true, has_ring });
        if old != focused {
            cx.send(new, WidgetInput::Focus);
        }
    }
}

fn blur(cx: &mut Context, widget: EntityId) {
    cx.send(widget, FocusState::default());
    cx.send(widget, WidgetInput::Blur);
}

/// Asks each widget above this one to bring it into view.
pub(super) fn show(cx: &mut Context, widget: EntityId) {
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
        if let Some(lost) = self.focused.take_if(|id| !search::is_usable(cx, *id)) {
            blur(cx, lost);
        }
        if self.is_laid_out
            && std::mem::take(&mut self.needs_scroll)
            && let Some(focused) = self.focused
        {
            show(cx, focused);
        }
        // As an event, so that what a widget does about it can use this service.
        if let Some(input) = self.navigator.read(cx) {
            cx.send(cx.root(), input);
        }
    }

    fn late_update(&mut self, cx: &mut Context) {
        // A keyboard or a turn of the phone can leave the focused widget out of sight.
        let area = Some(cx.viewport().safe_area());
        self.needs_scroll |= std::mem::replace(&mut self.safe_area, area) != area;
        self.is_laid_out = true;
    }

    fn on_pause(&mut self, cx: &mut Context) {
        if let Some(focused) = self.focused {
            blur(cx, focused);
        }
    }

    fn on_resume(&mut self, cx: &mut Context) {
        if let Some(focused) = self.focused {
            cx.send(focused, FocusState { has_focus: true, has_ring: self.is_ring_shown });
            cx.send(focused, WidgetInput::Focus);
        }
    }
}
