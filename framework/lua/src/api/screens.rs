//! The table `screens`.

use footlight::{Color, Context, Fade, Screen, Value};

use super::{Call, Library, fields};
use crate::roles::ScriptedScreen;
use crate::vm::Outcome;

pub const SCREENS: Library = &[
    ("push", |call| {
        open(call, |cx, screen| cx.push_screen(screen), |cx, screen| cx.push_screen(screen))
    }),
    ("dialog", |call| {
        open(call, |cx, screen| cx.push_dialog(screen), |cx, screen| cx.push_dialog(screen))
    }),
    ("replace", |call| {
        open(call, |cx, screen| cx.replace_screen(screen), |cx, screen| cx.replace_screen(screen))
    }),
    ("replace_all", |call| {
        open(
            call,
            |cx, screen| cx.replace_all_screens(screen),
            |cx, screen| cx.replace_all_screens(screen),
        )
    }),
    ("pop", |call| match call.value(0)? {
        Value::None => change(call, |cx| cx.pop_screen()),
        result => change(call, |cx| cx.pop_screen_with(result)),
    }),
    ("quit", |call| change(call, |cx| cx.quit())),
    ("fade", |call| {
        let fade =
            Fade::through(call.read::<Option<Color>>(1)?.unwrap_or(Color::BLACK), call.number(0)?);
        change(call, |cx| _ = cx.with_transition(fade))
    }),
];

fn change(call: &Call, request: impl FnOnce(&mut Context)) -> Outcome {
    call.runtime.count_screen_change()?;
    call.act(request)
}

/// A script's screen is not boxed as the game's are, so that a snapshot finds its fields.
fn open(
    call: &Call,
    scripted: fn(&mut Context, ScriptedScreen),
    exposed: fn(&mut Context, Box<dyn Screen>),
) -> Outcome {
    let (name, given) = (call.text(0)?, call.fields(1)?);
    let make = call.runtime.screens.borrow().get(name).cloned();
    if let Some(make) = make {
        if !given.is_empty() {
            return call.error(format_args!("`{name}` is written in Rust, and takes no fields"));
        }
        return change(call, |cx| exposed(cx, make()));
    }
    let screen = ScriptedScreen::new(call.runtime, name)?;
    for (field, value) in given {
        let declared = screen.object.class.declaration().field(&field).cloned();
        let declared =
            declared.ok_or_else(|| fields::undeclared(call, Some(&screen.object), &field))?;
        let value =
            declared.accept(&value).map_err(|cause| format!("`{name}`: {cause} (in `{field}`)"))?;
        screen.object.set_field(&field, &value)?;
    }
    change(call, |cx| scripted(cx, screen))
}
