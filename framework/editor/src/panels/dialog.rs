//! Shows one question at a time, over all else.

use footlight::prelude::*;
use footlight::{ListView, Wheel};

use super::controls::{Caption, add_search, scroll_briskly};
use super::questions::Question;
use super::status::sentence;
use super::style;
use crate::Outcome;
use crate::command::Command;

const WIDTH: f32 = 440.0;
const TABLE_COLUMNS: usize = 3;

#[derive(Default)]
pub struct Dialog {
    shown: Option<Shown>,
    /// Those that another has covered, and that must still be answered.
    waiting: Vec<Question>,
    serial: u64,
}

struct Shown {
    question: Question,
    veil: EntityId,
    inputs: Vec<Handle<TextField>>,
    refusal: Handle<Label>,
    chooser: Option<Chooser>,
}

struct Chooser {
    search: Handle<TextField>,
    list: Handle<ListView>,
    /// The indices of the choices that match.
    matches: Vec<usize>,
}

fn add_table(table: &[(String, String)], panel: Handle<Layout>, cx: &mut Context) {
    let columns = cx.add_to(panel, Layout::row().with_gap(16.0));
    for part in table.chunks(table.len().div_ceil(TABLE_COLUMNS)) {
        let column = cx.add_to(columns, style::column().with_gap(2.0));
        for (name, keys) in part {
            let row = cx.add_to(column, style::row());
            cx.add_to(row, Caption::new(name, style::FAINT, Some(165.0)));
            cx.add_to(
                row,
                Caption::new(
                    keys,
                    style::TEXT,
                    Some(if part.iter().any(|(_, keys)| keys.len() > 18) { 150.0 } else { 125.0 }),
                ),
            );
        }
    }
}

impl Dialog {
    pub fn is_open(&self) -> bool {
        self.shown.is_some()
    }

    /// It changes with each question.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    pub fn open(&mut self, question: Question, cx: &mut Context) {
        if let Some(covered) = self.shown.take() {
            cx.remove(covered.veil);
            self.waiting.extend(Some(covered.question).filter(|covered| covered.must_be_answered));
        }
        self.serial += 1;
        let hud = cx.hud();
        let veil = cx.add_to(hud, Layout::column().with_background(Color::BLACK.with_alpha(0.55)));
        cx.attach(veil, Anchored::fill());
        cx.listen_to(veil, 0, |_: &mut Wheel, _| Propagation::Stop);
        let frame = cx.add_to(veil, Layout::row());
        let width = if question.table.is_empty() { WIDTH } else { 0.0 };
        let panel = cx.add_to(
            frame,
            style::column()
                .with_background(style::RAISED)
                .with_padding(16.0)
                .with_gap(10.0)
                .with_size(vec2(width, 0.0)),
        );
        cx.add_to(panel, Label::new(&question.title).with_text_scale(1.25));
        if !question.body.is_empty() {
            cx.add_to(
                panel,
                Label::new(&question.body).with_color(style::TEXT.lerp(style::FAINT, 0.4)),
            );
        }
        if !question.table.is_empty() {
            add_table(&question.table, panel, cx);
        }
        let inputs = Vec::from_iter(question.inputs.iter().map(|(name, text)| {
            let row = cx.add_to(panel, style::row());
            cx.add_to(row, Caption::new(name, style::FAINT, Some(110.0)));
            let field = TextField::new(text).with_grow(1.0).with_accessible_label(*name);
            let field = cx.add_to(row, field.on_submit(|_, cx| Command::Answer(0).send(cx)));
            // So that Tab and typing replace what it has.
            cx.listen_to(field, 0, move |input: &mut WidgetInput, cx| {
                if *input == WidgetInput::Focus {
                    cx[field].select(0..usize::MAX);
                }
            });
            field
        }));
        let first_choice = question.buttons.len();
        let chooser = (!question.choices.is_empty()).then(|| {
            let search = add_search(cx, panel, "Search");
            cx.listen_to(search, 0, move |input: &mut WidgetInput, cx| {
                if *input == WidgetInput::Type(footlight::Typed::Key(Key::Enter)) {
                    Command::Answer(first_choice).send(cx);
                }
            });
            let list = ListView::new([""; 0]).with_size(vec2(0.0, 11.5 * style::CONTROL));
            let list = cx.add_to(
                panel,
                list.on_select(move |list, cx| {
                    Command::Answer(first_choice + list.selected().unwrap_or(0)).send(cx)
                }),
            );
            scroll_briskly(cx, list);
            Chooser { search, list, matches: Vec::new() }
        });
        let refusal = cx.add_to(panel, Label::new("").with_color(style::ERROR));
        cx[refusal].set_visible(false);
        let row = cx.add_to(panel, Layout::row().with_align(Anchor::RIGHT).with_gap(8.0));
        let buttons =
            Vec::from_iter(question.buttons.iter().enumerate().map(|(number, (text, _))| {
                let button = Button::new(format!("  {text}  "), move |_, cx| {
                    Command::Answer(number).send(cx)
                });
                cx.add_to(row, button.with_accessible_label(*text)).id()
            }));
        // Enter alone never overwrites or discards anything.
        let first = inputs
            .first()
            .copied()
            .or(chooser.as_ref().map(|chooser| chooser.search))
            .map(|field| field.id());
        first
            .or(buttons.get(question.safe_button).copied())
            .into_iter()
            .for_each(|first| cx.focus(first));
        self.shown = Some(Shown { question, veil: veil.id(), inputs, refusal, chooser });
    }

    /// The numbers after those of the buttons are the choices that match.
    pub fn reply(&self, number: usize, cx: &Context) -> Outcome<Option<Command>> {
        let Some(Shown { question, inputs, chooser, .. }) = &self.shown else { return Ok(None) };
        if let Some((_, reply)) = question.buttons.get(number) {
            return reply(&Vec::from_iter(inputs.iter().map(|input| cx[*input].text().trim())));
        }
        let choice = chooser
            .as_ref()
            .and_then(|chooser| chooser.matches.get(number - question.buttons.len()));
        Ok(Some(question.choices[*choice.ok_or("nothing matches")?].1.clone()))
    }

    pub fn refuse(&self, cause: &str, cx: &mut Context) {
        if let Some(shown) = &self.shown {
            cx[shown.refusal].set_text(sentence(cause));
            cx[shown.refusal].set_visible(true);
        }
    }

    pub fn dismiss(&mut self, cx: &mut Context) {
        if self.shown.as_ref().is_some_and(|shown| !shown.question.must_be_answered) {
            self.close(cx);
        }
    }

    pub fn close(&mut self, cx: &mut Context) {
        self.shown.take().into_iter().for_each(|shown| _ = cx.remove(shown.veil));
        cx.clear_focus();
        self.waiting.pop().into_iter().for_each(|question| self.open(question, cx));
    }

    pub fn refresh(&mut self, cx: &mut Context) {
        let Some(Shown { question, chooser: Some(chooser), .. }) = &mut self.shown else { return };
        let (wanted, name) = (cx[chooser.search].text().trim().to_lowercase(), |index: &usize| {
            question.choices[*index].0.to_lowercase()
        });
        let mut matches = Vec::from_iter(
            (0..question.choices.len()).filter(|index| name(index).contains(&wanted)),
        );
        matches.sort_by_key(|index| name(index) != wanted);
        if matches != chooser.matches {
            cx[chooser.list].set_items(matches.iter().map(|index| &question.choices[*index].0));
            chooser.matches = matches;
        }
    }
}
