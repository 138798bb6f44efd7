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
        let intents = Intents {
            typed: keyboard.typed().to_vec(),
            push,
            confirms: controls.was_pressed("ui.confirm"),
        };
        (intents.confirms || push.is_some() || !intents.typed.is_empty()).then_some(intents)
    }
}

impl Intents {
    pub fn carry_out(&self, cx: &mut Context) {
        for typed in &self.typed {
            match (typed, offer(cx, WidgetInput::Type(typed.clone()))) {
                (&Typed::Key(key), true) => state(cx).steering.typing.push(key),
                (Typed::Key(Key::Tab), false) => {
                    let is_back = [Key::LeftShift, Key::RightShift]
                        .into_iter()
                        .any(|it| cx.keyboard().is_down(it));
                    let next = cx.focused().map_or_else(
                        || search::first_in_view(cx, None),
                        |it| search::next_in_order(cx, it, is_back),
                    );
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
        if confirms {
            offer(cx, WidgetInput::Activate);
        }
    }
}

/// From the inside out, each widget can take the push before the focus leaves it.
fn push(cx: &mut Context, side: Side) {
    let Some(holder) = cx.focused() else { return steer_to(cx, search::first_in_view(cx, None)) };
    let next = search::next_towards(cx, holder, side);
    let asked = Vec::from_iter(cx.lineage(holder).take(next.map_or(usize::MAX, |it| it.1.max(1))));
    let is_taken = asked
        .into_iter()
        .any(|it| cx.send_now(it, WidgetInput::Move(side)).is_ok_and(|it| it.was_stopped));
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

/// Returns whether the widget with the focus took it.
fn offer(cx: &mut Context, input: WidgetInput) -> bool {
    cx.focused().is_some_and(|holder| cx.send_now(holder, input).is_ok_and(|it| it.was_stopped))
}

fn is_typing(cx: &mut Context, action: &str) -> bool {
    let typing = state(cx).steering.typing.clone();
    typing.into_iter().any(|key| cx.controls().inputs(action).contains(&Input::Key(key)))
}

fn steer_to(cx: &mut Context, next: Option<EntityId>) {
    state(cx).is_ring_shown = true;
    if next.is_some() { hand_over(cx, next) } else { mark(cx, cx.focused()) }
}
