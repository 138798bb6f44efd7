//! Turns keys and the actions `ui` and `ui.confirm` into input for widgets and moves of the focus.

use super::{hand_over, mark, search, state};
use crate::input::{Input, Key, Side, Typed};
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
pub(super) struct Steering {
    /// The push that is held, and the seconds until it repeats.
    held: Option<((Side, &'static str), f32)>,
    /// Keys that are down and that a widget took as typing.
    typing: Vec<Key>,
}

/// What the player did in one frame.
pub(super) struct Intents {
    typed: Vec<Typed>,
    push: Option<(Side, &'static str)>,
    confirms: bool,
}

impl Steering {
    pub fn read(&mut self, cx: &Context) -> Option<Intents> {
        let (controls, keyboard) = (cx.controls(), cx.keyboard());
        self.typing.retain(|it| keyboard.is_down(*it) || keyboard.was_pressed(*it));
        self.held.take_if(|it| !controls.is_down(it.0.1));
        let mut push = SIDES.into_iter().find(|it| controls.was_pressed(it.1));
        if let Some(push) = push {
            self.held = Some((push, SECONDS_TO_REPEAT));
        } else if let Some((held, wait)) = &mut self.held {
            *wait -= cx.dt();
            if *wait <= 0.0 {
                (push, *wait) = (Some(*held), (*wait + SECONDS_BETWEEN_REPEATS).max(0.0));
            }
        }
        let (typed, confirms) = (keyboard.typed().to_vec(), controls.was_pressed("ui.confirm"));
        (confirms || push.is_some() || !typed.is_empty()).then_some(Intents {
            typed,
            push,
            confirms,
        })
    }
}

impl Intents {
    pub fn carry_out(&self, cx: &mut Context) {
        for typed in &self.typed {
            let input = WidgetInput::Type(typed.clone());
            match (typed, cx.focused().is_some_and(|holder| offer(cx, holder, input))) {
                (&Typed::Key(key), true) => state(cx).steering.typing.push(key),
                (Typed::Key(Key::Tab), false) => {
                    let keyboard = cx.keyboard();
                    let is_back =
                        keyboard.is_down(Key::LeftShift) || keyboard.is_down(Key::RightShift);
                    let next = match cx.focused() {
                        Some(from) => search::next_in_order(cx, from, is_back),
                        None => search::first_in_view(cx, None),
                    };
                    steer_to(cx, next);
                }
                _ => {}
            }
        }
        let side = self.push.filter(|it| !is_typing(cx, it.1)).map(|it| it.0);
        let confirms = self.confirms && !is_typing(cx, "ui.confirm");
        // After a swipe, a press first shows where the focus has got to.
        if (side.is_some() || confirms) && follow_scroll(cx) {
            return;
        }
        if let Some(side) = side {
            push(cx, side);
        }
        if confirms && let Some(holder) = cx.focused() {
            offer(cx, holder, WidgetInput::Activate);
        }
    }
}

/// From the inside out, each widget can take the push before the focus leaves it.
fn push(cx: &mut Context, side: Side) {
    let Some(holder) = cx.focused() else { return steer_to(cx, search::first_in_view(cx, None)) };
    let next = search::next_towards(cx, holder, side);
    let asked = Vec::from_iter(cx.lineage(holder).take(next.map_or(usize::MAX, |it| it.1.max(1))));
    let is_taken = asked.into_iter().any(|id| offer(cx, id, WidgetInput::Move(side)));
    // Scrolling to the holder now would undo the push.
    state(cx).is_unshown &= !is_taken;
    steer_to(cx, next.filter(|_| !is_taken).map(|it| it.0));
    follow_scroll(cx);
}

/// Returns whether the focus had been left behind.
fn follow_scroll(cx: &mut Context) -> bool {
    let holder = cx.focused().filter(|_| !state(cx).is_unshown);
    let successor = holder.and_then(|it| search::successor(cx, it));
    if successor.is_some() {
        state(cx).is_ring_shown = true;
        mark(cx, successor);
    }
    successor.is_some()
}

/// Returns whether the widget took it.
fn offer(cx: &mut Context, widget: EntityId, input: WidgetInput) -> bool {
    cx.send_now(widget, input).is_ok_and(|outcome| outcome.was_stopped)
}

fn is_typing(cx: &mut Context, action: &str) -> bool {
    let typing = state(cx).steering.typing.clone();
    typing.into_iter().any(|key| cx.controls().inputs(action).contains(&Input::Key(key)))
}

fn steer_to(cx: &mut Context, next: Option<EntityId>) {
    state(cx).is_ring_shown = true;
    if next.is_some() { hand_over(cx, next) } else { mark(cx, cx.focused()) }
}
