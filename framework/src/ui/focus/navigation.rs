//! Turns keys and the actions `ui` and `ui.confirm` into input for widgets and moves of the focus.

use super::{captor, focus_and_show, search, set_focused, state};
use crate::input::{Input, Key, Modifiers, Side, Typed};
use crate::scene::{Context, EntityId};
use crate::ui::WidgetInput;

const SIDES: [(Side, &str); 4] = [
    (Side::Left, "ui.left"),
    (Side::Right, "ui.right"),
    (Side::Up, "ui.up"),
    (Side::Down, "ui.down"),
];
const SECONDS_TO_REPEAT: f32 = 0.4;
const SECONDS_BETWEEN_REPEATS: f32 = 0.1;

#[derive(Default)]
pub(super) struct Navigator {
    /// The push that is held, and the seconds until it repeats.
    held: Option<((Side, &'static str), f32)>,
    /// Keys that are down and that a widget took as typing.
    typing: Vec<Key>,
}

/// What the player did in one frame.
pub(super) struct NavigationInput {
    typed: Vec<(Typed, Modifiers)>,
    push: Option<(Side, &'static str)>,
    confirms: bool,
}

impl Navigator {
    pub fn read(&mut self, cx: &Context) -> Option<NavigationInput> {
        let (controls, keyboard) = (cx.controls(), cx.keyboard());
        self.typing.retain(|key| keyboard.is_down(*key) || keyboard.was_pressed(*key));
        self.held.take_if(|((_, action), _)| !controls.is_down(action));
        let mut push = SIDES.into_iter().find(|(_, action)| controls.was_pressed(action));
        if let Some(push) = push {
            self.held = Some((push, SECONDS_TO_REPEAT));
        } else if let Some((held, wait)) = &mut self.held {
            *wait -= cx.dt();
            if *wait <= 0.0 {
                (push, *wait) = (Some(*held), (*wait + SECONDS_BETWEEN_REPEATS).max(0.0));
            }
        }
        let typed = Vec::from_iter(
            keyboard.typed().iter().cloned().zip(keyboard.modifiers.iter().copied()),
        );
        let confirms = controls.was_pressed("ui.confirm");
        let has_any = confirms || push.is_some() || !typed.is_empty();
        has_any.then_some(NavigationInput { typed, push, confirms })
    }
}

impl NavigationInput {
    pub fn apply(&self, cx: &mut Context) {
        if let Some(captor) = captor(cx) {
            let push = self.push.map(|(side, _)| WidgetInput::Move(side));
            for input in push.into_iter().chain(self.confirms.then_some(WidgetInput::Activate)) {
                send_input(cx, captor, input);
            }
            return;
        }
        for (typed, modifiers) in &self.typed {
            state(cx).modifiers = *modifiers;
            let input = WidgetInput::Type(typed.clone());
            match (typed, cx.focused().is_some_and(|focused| send_input(cx, focused, input))) {
                (&Typed::Key(key), true) => state(cx).navigator.typing.push(key),
                (Typed::Key(Key::Tab), false) => {
                    let next = match cx.focused() {
                        Some(from) => search::next_in_order(cx, from, modifiers.shift),
                        None => search::first_in_view(cx, None),
                    };
                    navigate_to(cx, next);
                }
                _ => {}
            }
        }
        let side = self.push.filter(|(_, action)| !is_typing(cx, action)).map(|(side, _)| side);
        let confirms = self.confirms && !is_typing(cx, "ui.confirm");
        // After a swipe, a press first shows where the focus has got to.
        if (side.is_some() || confirms) && follow_scroll(cx) {
            return;
        }
        if let Some(side) = side {
            push(cx, side);
        }
        if confirms && let Some(focused) = cx.focused() {
            send_input(cx, focused, WidgetInput::Activate);
        }
    }
}

/// From the inside out, each widget can take the push before the focus leaves it.
fn push(cx: &mut Context, side: Side) {
    let Some(focused) = cx.focused() else {
        return navigate_to(cx, search::first_in_view(cx, None));
    };
    let (next, generations) = search::next_towards(cx, focused, side).unzip();
    let asked = Vec::from_iter(cx.lineage(focused).take(generations.unwrap_or(usize::MAX).max(1)));
    let is_taken = asked.into_iter().any(|id| send_input(cx, id, WidgetInput::Move(side)));
    // Scrolling to the focused widget now would undo the push.
    state(cx).needs_scroll &= !is_taken;
    navigate_to(cx, next.filter(|_| !is_taken));
    follow_scroll(cx);
}

/// Returns whether the focus had been left behind.
fn follow_scroll(cx: &mut Context) -> bool {
    let focused = cx.focused().filter(|_| !state(cx).needs_scroll);
    let successor = focused.and_then(|id| search::successor(cx, id));
    if successor.is_some() {
        state(cx).is_ring_shown = true;
        set_focused(cx, successor);
    }
    successor.is_some()
}

/// Returns whether the widget took it.
pub(in crate::ui) fn send_input(cx: &mut Context, widget: EntityId, input: WidgetInput) -> bool {
    cx.send_now(widget, input).is_ok_and(|outcome| outcome.was_stopped)
}

fn is_typing(cx: &mut Context, action: &str) -> bool {
    let typing = state(cx).navigator.typing.clone();
    typing.into_iter().any(|key| cx.controls().inputs(action).contains(&Input::Key(key)))
}

fn navigate_to(cx: &mut Context, next: Option<EntityId>) {
    state(cx).is_ring_shown = true;
    if next.is_some() { focus_and_show(cx, next) } else { set_focused(cx, cx.focused()) }
}
