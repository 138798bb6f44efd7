//! The table `input`.

use footlight::{Controls, Error, Input, Key, PadButton, Value};

use super::{Call, Library};
use crate::vm::{Outcome, Val};

const MOST_ACTIONS: usize = 256;
const DIRECTIONS: [(&str, [Input; 4]); 6] = [
    ("Arrows", Input::ARROWS),
    ("WASD", Input::WASD),
    ("Cross", Input::DPAD),
    ("LeftStick", Input::LEFT_STICK),
    ("RightStick", Input::RIGHT_STICK),
    ("Tilt", Input::TILT),
];

pub const INPUT: Library = &[
    ("is_down", |call| read(call, |controls, action| Val::Bool(controls.is_down(action)))),
    ("was_pressed", |call| read(call, |controls, action| Val::Bool(controls.was_pressed(action)))),
    ("was_released", |call| {
        read(call, |controls, action| Val::Bool(controls.was_released(action)))
    }),
    ("strength", |call| read(call, |controls, action| controls.strength(action).into())),
    ("label", |call| {
        read(call, |controls, action| {
            let first = controls.inputs(action).first();
            first.map_or(Val::Nil, |input| call.memory().text(&controls.label(*input)))
        })
    }),
    ("direction", |call| {
        let name = call.text(0)?;
        call.with_cx(|cx| match cx.controls().directions().any(|known| known == name) {
            true => Ok(Val::Vector(cx.controls().direction(name))),
            false => {
                Err(Error::unknown(call.name(), "direction", name, cx.controls().directions())
                    .into())
            }
        })
    }),
    ("add_action", |call| {
        let inputs = call
            .read::<Vec<String>>(1)?
            .iter()
            .map(|name| input(call, name))
            .collect::<Outcome<Vec<_>>>()?;
        declare(call, |controls, name| controls.with_action(name, inputs))
    }),
    ("add_direction", |call| {
        let set = |name: &String| {
            let found = DIRECTIONS.iter().find(|set| set.0 == name).map(|set| set.1);
            found.ok_or_else(|| {
                Error::unknown(call.name(), "set of inputs", name, DIRECTIONS.map(|set| set.0))
            })
        };
        let sets = call.read::<Vec<String>>(1)?.iter().map(set).collect::<Result<Vec<_>, _>>()?;
        declare(call, |controls, name| controls.with_direction(name, sets))
    }),
];

fn read(call: &Call, ask: impl FnOnce(&Controls, &str) -> Val) -> Outcome {
    let name = call.text(0)?;
    call.with_cx(|cx| match cx.controls().actions().any(|known| known == name) {
        true => Ok(ask(cx.controls(), name)),
        false => Err(Error::unknown(call.name(), "action", name, cx.controls().actions()).into()),
    })
}

/// A key's name, or `Pad` and a button's.
fn input(call: &Call, name: &str) -> Outcome<Input> {
    let input = match name.strip_prefix("Pad") {
        Some(button) => Value::Text(button.trim().into()).to::<PadButton>().map(Input::Pad),
        None => Value::Text(name.into()).to::<Key>().map(Input::Key),
    };
    input.or_else(|error| call.error(super::call::cause_of(&error)))
}

/// One that is there already stays, with whatever the player has bound to it.
fn declare(call: &Call, add: impl FnOnce(Controls, &str) -> Controls) -> Outcome {
    let name = call.text(0)?;
    call.with_cx(|cx| {
        let controls = cx.controls_mut();
        if controls.actions().count() > MOST_ACTIONS {
            return call.error(format_args!("a game can have at most {MOST_ACTIONS} actions"));
        }
        if !controls.actions().chain(controls.directions()).any(|known| known == name) {
            *controls = add(std::mem::take(controls), name);
        }
        Ok(Val::Nil)
    })
}
