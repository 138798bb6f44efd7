//! Turns keys and the actions `ui` and `ui.confirm` into input for widgets and moves of the focus.

use super::{hand_over, search, state};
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
        for &typed in &self.typed {
            match (typed, offer(cx, WidgetInput::Type(typed))) {
                (Typed::Key(key), true) => state(cx).steering.typing.push(key),
                (Typed::Key(Key::Tab), false) => {
                    let is_back = [Key::LeftShift, Key::RightShift]
                        .into_iter()
                        .any(|it| cx.keyboard().is_down(it));
                    steer_to(cx, search::next_in_order(cx, cx.focused(), is_back));
                }
                _ => {}
            }
        }
        if let Some((side, action)) = self.push
            && !is_typing(cx, action)
        {
            let next = match cx.focused() {
                Some(_) if offer(cx, WidgetInput::Move(side)) => None,
                Some(holder) => search::next_towards(cx, holder, side),
                None => search::next_in_order(cx, None, false),
            };
            steer_to(cx, next);
        }
        if self.confirms && !is_typing(cx, "ui.confirm") {
            offer(cx, WidgetInput::Activate);
        }
    }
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
    hand_over(cx, next.or(cx.focused()));
}
