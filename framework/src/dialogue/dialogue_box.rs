use std::fmt;

use glam::vec2;

use super::Line;
use super::teller::StoryMoved;
use crate::animation::Typewriter;
use crate::color::Color;
use crate::draw::Canvas;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Anchor, Outline};
use crate::scene::{
    Activity, AnimatableExt, AssetsReloaded, Context, Entity, EntityExt, Handle, Propagation,
    Renderable, Touch, Touchable,
};
use crate::sprite::{Lettered, ShapeSprite};
use crate::ui::{Button, Label, Layout, ScrollList, Widget, WidgetInput};
use crate::{entity, inherit};

const LETTERS_A_SECOND: f32 = 45.0;
/// A press that was meant to hurry the line must not take a choice.
const SECONDS_BEFORE_CHOOSING: f64 = 0.25;
const MAX_BLANK_LINES: usize = 10_000;

type OnLine = Box<dyn FnMut(&Line, &mut Context)>;

/// A [`Layout`] that plays the stage's [`Story`](crate::Story): it types out each line, and then offers any choices as buttons.
///
/// A tap or confirming finishes the line, and then goes on. When the story has ended, the box removes itself.
///
/// ```
/// # use footlight::{DialogueBox, prelude::*};
/// fn talk_to_the_ferryman(cx: &mut Context) {
///     let talk = cx.add_to(cx.hud(), DialogueBox::new().starting_at("ferryman").sending("talked"));
///     cx.attach(talk, Anchored::to(Anchor::BOTTOM).with_margin(12.0).with_relative_size(vec2(1.0, 0.0)));
/// }
/// ```
pub struct DialogueBox {
    layout: Layout,
    start: Option<String>,
    speed: f32,
    has_started: bool,
    /// The story's turn that it shows, and that turn's line.
    shown: Option<(u64, Option<Line>)>,
    label: Option<Handle<Label>>,
    /// The list of its buttons, and when they can be pressed.
    choices: Option<(Handle<ScrollList>, f64)>,
    /// Whether the line is whole, and no choice is offered.
    is_waiting: bool,
    on_line: Option<OnLine>,
}

/// The event that one of its buttons sends.
struct Chosen(usize);

impl Default for DialogueBox {
    fn default() -> Self {
        let mut layout = Layout::column()
            .with_align(Anchor::TOP)
            .with_background(Color::hex(0x14182b).with_alpha(0.94));
        layout.sets_parts = true;
        layout.set_focusable(true);
        Self {
            layout,
            start: None,
            speed: LETTERS_A_SECOND,
            has_started: false,
            shown: None,
            label: None,
            choices: None,
            is_waiting: false,
            on_line: None,
        }
    }
}

impl DialogueBox {
    /// One that goes on from where the story stands, with the line that it was at.
    pub fn new() -> Self {
        Self::default()
    }

    /// Has it begin at a knot.
    #[must_use]
    pub fn starting_at(self, knot: impl Into<String>) -> Self {
        Self { start: Some(knot.into()), ..self }
    }

    /// Sets how many letters it shows in a second. The default is 45.
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Has it broadcast a [`Signal`](crate::Signal) of this name when the story has ended.
    #[must_use]
    pub fn sending(mut self, signal: impl Into<String>) -> Self {
        self.layout.signal = Some(signal.into());
        self
    }

    /// Hears each line that it reads, blank ones too, to act on its tags.
    #[must_use]
    pub fn on_line(self, handler: impl FnMut(&Line, &mut Context) + 'static) -> Self {
        Self { on_line: Some(Box::new(handler)), ..self }
    }

    /// Returns whether there was another line with words in it.
    fn read_on(&mut self, cx: &mut Context) -> Result<bool> {
        for _ in 0..MAX_BLANK_LINES {
            let Some(line) = cx.story().next_line()? else { return Ok(false) };
            self.on_line.iter_mut().for_each(|on_line| on_line(&line, cx));
            if !line.markup().source().trim().is_empty() {
                // The same words twice are still two lines.
                self.shown = None;
                return Ok(true);
            }
        }
        Err(Error::new(ErrorKind::Script, "the story", "it has blank lines without end"))
    }

    fn go_on(&mut self, cx: &mut Context) -> Result<()> {
        if !self.read_on(cx)? && cx.story().choices()?.is_empty() {
            self.end(cx);
        }
        Ok(())
    }

    fn end(&mut self, cx: &mut Context) {
        if cx.remove(cx.me()) {
            cx.story().forget_line();
            self.send_signal(None::<()>, cx);
        }
    }

    fn is_typing(&self, cx: &Context) -> bool {
        self.label
            .and_then(|label| cx.get(label))
            .is_some_and(|label| label.layout().revealed_bytes().is_some())
    }

    fn add_part<T: Entity>(part: T, cx: &mut Context) -> Handle<T> {
        let me = cx.me();
        let part = cx.transient(|cx| cx.add_internal(me, part));
        cx.get_mut(part.id().cast::<Widget>()).into_iter().for_each(|part| part.slot = Some(0));
        part
    }

    /// The story can also be moved on from outside, restored or reloaded.
    fn follow_story(&mut self, cx: &mut Context) -> Result<()> {
        if !std::mem::replace(&mut self.has_started, true) {
            self.start.as_ref().map_or(Ok(()), |knot| cx.story().go_to(knot))?;
        }
        if cx.story().line()?.is_none() && cx.story().choices()?.is_empty() {
            self.go_on(cx)?;
        }
        let turn = cx.story().turn()?;
        if self.shown.as_ref().is_none_or(|(shown, _)| *shown != turn) {
            self.choices.take().map(|(list, _)| cx.remove(list));
            let line = cx.story().line()?;
            if self.shown.replace((turn, line.clone())).is_none_or(|(_, old)| old != line) {
                self.show_line(line, cx);
            }
            cx.focus(cx.me());
        }
        if self.choices.is_none() && !self.is_typing(cx) {
            self.offer(cx.story().choices()?, cx);
        }
        Ok(())
    }

    fn show_line(&mut self, line: Option<Line>, cx: &mut Context) {
        self.label.take().map(|old| cx.remove(old));
        self.label = line.map(|line| {
            Self::add_part(
                Label::rich(line.markup()).with_animation(Typewriter::new(self.speed)),
                cx,
            )
        });
    }

    fn offer(&mut self, choices: Vec<Line>, cx: &mut Context) {
        if choices.is_empty() {
            return;
        }
        // It gives way, and scrolls, where the screen has no room for all.
        let (me, list) =
            (cx.me(), ScrollList::new(Layout::column().with_padding(0.0).with_grow(1.0)));
        let list = Self::add_part(list, cx);
        self.choices = Some((list, cx.elapsed() + SECONDS_BEFORE_CHOOSING));
        for (number, choice) in choices.into_iter().enumerate() {
            let button = Button::new("", move |_, cx| cx.send(me, Chosen(number)))
                .with_markup(choice.markup());
            let button = cx.transient(|cx| cx.add_to(list, button));
            if number == 0 {
                cx.focus(button);
            }
        }
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        if *input != WidgetInput::Activate {
            return Propagation::Continue;
        }
        match self.label.filter(|_| self.is_typing(cx)) {
            Some(label) => {
                cx[label].clear_animations();
                cx[label].lettering().reveal(usize::MAX);
            }
            None if self.is_waiting => self.attempt(Self::go_on, cx),
            None => {}
        }
        Propagation::Stop
    }

    fn attempt(
        &mut self,
        step: impl FnOnce(&mut Self, &mut Context) -> Result<()>,
        cx: &mut Context,
    ) {
        self.is_waiting = false;
        if let Err(error) = step(self, cx) {
            cx.fail(error);
            self.end(cx);
        }
    }
}

#[entity(extends(layout: Layout), implements(Renderable, Touchable))]
impl Entity for DialogueBox {
    fn on_attach(&mut self, cx: &mut Context) {
        self.layout.on_attach(cx);
        self.listen(cx, -1, Self::on_input);
        self.listen(cx, -1, |own, &mut Chosen(choice): &mut Chosen, cx| {
            if own.choices.is_some_and(|(_, from)| cx.elapsed() >= from) {
                own.attempt(|_, cx| cx.story().choose(choice), cx);
            }
        });
        // Hearing them wakes it.
        self.listen(cx, 0, |_, StoryMoved, _| {});
        self.listen(cx, 0, |_, _: &mut AssetsReloaded, _| {});
    }

    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.attempt(Self::follow_story, cx);
        self.is_waiting = self.choices.is_none() && !self.is_typing(cx);
        if self.is_typing(cx) { Activity::Awake } else { Activity::Asleep }
    }
}

#[inherit]
impl Renderable for DialogueBox {
    fn render(&self, canvas: &mut Canvas) {
        self.layout.render(canvas);
        if self.is_waiting {
            let (side, end) = (
                self.theme().padding / 3.0,
                if self.is_mirrored() { Anchor::BOTTOM_LEFT } else { Anchor::BOTTOM_RIGHT },
            );
            let middle = self.bounds().grown(-2.0 * side).point(end)
                - vec2(if self.is_mirrored() { -side } else { side }, 0.0);
            let arrow = Outline::polygon(
                [vec2(-1.0, -0.7), vec2(1.0, -0.7), vec2(0.0, 0.7)]
                    .map(|corner| middle + side * corner),
            );
            ShapeSprite::new(arrow).with_fill(self.theme().accent).render(canvas);
        }
    }
}

impl Touchable for DialogueBox {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.is_tap() && self.is_enabled() {
            cx.send(cx.me(), WidgetInput::Activate);
        }
        Propagation::Stop
    }
}

impl fmt::Debug for DialogueBox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DialogueBox").field("start", &self.start).finish_non_exhaustive()
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for DialogueBox {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::starting_as(Self::new).base(|own| &own.layout, |own| &mut own.layout), |own| {
                /// The knot that it begins at, if it does not go on from where the story stands.
                param start: Option<String> => own.start;
                /// How many letters it shows in a second.
                param[positive()] speed: f32 = LETTERS_A_SECOND => own.speed;
                /// The name of the signal that it broadcasts when the story has ended.
                param signal: Option<String> => own.layout.signal;
                /// Whether it has gone to its knot.
                state started: bool = false => own.has_started;
            })
            .closure("on_line", |own| own.on_line.is_some())
            .entity()
        }
    }
}
