//! Dialogue in ink.

use super::Library;

#[cfg(not(feature = "ink"))]
pub const STORY: Library = &[
    ("open", |call| super::media::needs(call, "ink")),
    ("go_to", |call| super::media::needs(call, "ink")),
    ("next_line", |call| super::media::needs(call, "ink")),
    ("choices", |call| super::media::needs(call, "ink")),
    ("choose", |call| super::media::needs(call, "ink")),
    ("get", |call| super::media::needs(call, "ink")),
    ("set", |call| super::media::needs(call, "ink")),
    ("save", |call| super::media::needs(call, "ink")),
    ("restore", |call| super::media::needs(call, "ink")),
    ("bind", |call| super::media::needs(call, "ink")),
    ("bind_query", |call| super::media::needs(call, "ink")),
];

#[cfg(feature = "ink")]
pub const STORY: Library = functions::ALL;

#[cfg(feature = "ink")]
mod functions {
    use std::rc::Rc;

    use footlight::{Line, Story, StoryTeller, Value};

    use super::Library;
    use crate::api::Call;
    use crate::convert;
    use crate::runtime::located;
    use crate::scripts::script_error;
    use crate::site::Site;
    use crate::vm::{Outcome, Val};

    /// What a call of the story counts as.
    const STEPS: usize = 2_000;

    pub const ALL: Library = &[
        ("open", |call| {
            call.memory().spend(100 * STEPS)?;
            let story = Story::load(call.runtime.factory.assets(), call.text(0)?)?;
            call.act(|cx| cx.set_shared(story))
        }),
        ("go_to", |call| {
            let knot = call.text(0)?;
            tell(call, |story| story.go_to(knot)).map(|()| Val::Nil)
        }),
        ("next_line", |call| {
            Ok(tell(call, |story| story.next_line())?
                .map_or(Val::Nil, |line| table_of(call, &line)))
        }),
        ("choices", |call| {
            Ok(call
                .memory()
                .list(tell(call, |story| story.choices())?.iter().map(|line| table_of(call, line)))
                .into())
        }),
        ("choose", |call| {
            let (number, count) = (call.integer(0)?, tell(call, |story| story.choices())?.len());
            if !(1..=count as i64).contains(&number) {
                return call.error(format_args!("there is no choice {number} among {count}"));
            }
            tell(call, |story| story.choose(number as usize - 1)).map(|()| Val::Nil)
        }),
        ("get", |call| {
            let name = call.text(0)?;
            Ok(match tell(call, |story| story.get(name))? {
                Scalar::Bool(flag) => Val::Bool(flag),
                Scalar::Int(number) => Val::Int(number),
                Scalar::Float(number) => Val::Float(number),
                Scalar::Text(text) => call.memory().text(&text),
            })
        }),
        ("set", |call| {
            let (name, value) = (
                call.text(0)?,
                call.read::<Scalar>(1)
                    .or_else(|_| call.refuse(1, "a boolean, a number or a string"))?,
            );
            tell(call, |story| story.set(name, value)).map(|()| Val::Nil)
        }),
        ("save", |call| {
            Ok(convert::to_lua(call.runtime, &Value::of(&tell(call, |story| story.save())?)?))
        }),
        ("restore", |call| {
            let saved = call.read(0)?;
            call.memory().spend(100 * STEPS)?;
            tell(call, |story| story.restore(&saved)).map(|()| Val::Nil)
        }),
        ("bind", |call| bind(call, false)),
        ("bind_query", |call| bind(call, true)),
    ];

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(untagged)]
    enum Scalar {
        Bool(bool),
        Int(i64),
        Float(f64),
        Text(String),
    }

    fn tell<R>(
        call: &Call,
        work: impl FnOnce(&mut StoryTeller) -> footlight::Result<R>,
    ) -> Outcome<R> {
        call.memory().spend(STEPS)?;
        call.with_cx(|cx| Ok(work(&mut cx.story())?))
    }

    fn table_of(call: &Call, line: &Line) -> Val {
        let (memory, markup) = (call.memory(), line.markup());
        let tags = memory.list(line.tags().iter().map(|tag| memory.text(tag)));
        memory
            .record([
                ("text", memory.text(markup.text())),
                ("markup", memory.text(markup.source())),
                ("tags", tags.into()),
            ])
            .into()
    }

    fn bind(call: &Call, is_query: bool) -> Outcome {
        let (name, function, runtime) = (call.text(0)?, call.get(1), Rc::downgrade(call.runtime));
        if !function.is_function() {
            return call.refuse(1, "a function");
        }
        let kept = call.memory().root(function);
        let run = move |arguments: &[Value], cx: &mut footlight::Context| {
            let (_kept, Some(runtime)) = (&kept, runtime.upgrade()) else { return Ok(Value::None) };
            let arguments =
                Vec::from_iter(arguments.iter().map(|value| convert::to_lua(&runtime, value)));
            let result = Site::new(cx).run(&runtime, || runtime.vm.call(function, &arguments));
            let result =
                result.map_err(|failure| located(&failure.message, "a story's function"))?;
            convert::to_value(&runtime, result)
                .map_err(|cause| script_error("a story's function", cause))
        };
        tell(call, |story| story.bind(name, is_query, run)).map(|()| Val::Nil)
    }
}
