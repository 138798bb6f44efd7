//! The log, the errors of scripts, and a prompt for Lua.

use std::collections::VecDeque;

use footlight::prelude::*;
use footlight::{Typed, Workbench};
use log::Level;

use super::controls::{ToolButton, scroll_briskly, set_visible};
use super::style;
use crate::command::Command;

const MOST_LINES: usize = 200;
const MOST_CHARACTERS: usize = 2_000;

pub struct Console {
    list: Handle<ScrollList>,
    clear: Handle<ToolButton>,
    labels: VecDeque<Handle<Label>>,
    /// The last line, and how often it has come in a row.
    last: (String, usize),
    answers: Vec<(Color, String)>,
}

/// What has been typed at the prompt, and how far back the arrows have gone in that.
#[derive(Default)]
struct Recall(Vec<String>, usize);

#[cfg(feature = "lua")]
fn run_lua(
    line: &str,
    this: Option<EntityId>,
    cx: &mut Context,
) -> Option<footlight::Result<String>> {
    Some(cx.service::<footlight_lua::Scripts>()?.clone().evaluate(line, this, cx))
}

#[cfg(not(feature = "lua"))]
fn run_lua(_: &str, _: Option<EntityId>, _: &mut Context) -> Option<footlight::Result<String>> {
    None
}

impl Console {
    pub fn add(cx: &mut Context, page: Handle<Layout>, tabs: Handle<Layout>) -> Self {
        let list = cx.add_to(page, ScrollList::new(style::column().with_gap(2.0).with_grow(1.0)));
        scroll_briskly(cx, list);
        cx.set_resource(Recall::default());
        let prompt = TextField::new("")
            .with_hint("Lua, with the selected entity as self")
            .with_max_length(MOST_CHARACTERS)
            .on_submit(|prompt, cx| {
                let line = prompt.text().to_owned();
                prompt.set_text("");
                let Recall(lines, back) = cx.resource_mut();
                lines.push(line.clone());
                *back = 0;
                Command::Evaluate(line).send(cx);
            });
        let prompt = cx.add_to(page, prompt.with_accessible_label("Prompt"));
        cx.listen_to(prompt, 0, move |input: &mut WidgetInput, cx| {
            let WidgetInput::Type(Typed::Key(key @ (Key::Up | Key::Down))) = *input else {
                return Propagation::Continue;
            };
            let Recall(lines, back) = cx.resource_mut();
            *back =
                if key == Key::Up { (*back + 1).min(lines.len()) } else { back.saturating_sub(1) };
            let line = lines.get(lines.len() - *back).cloned().unwrap_or_default();
            cx[prompt].set_text(line);
            Propagation::Stop
        });
        set_visible(cx, prompt, cfg!(feature = "lua"));
        let clear = cx.add_to(tabs, ToolButton::new("Clear", None, Command::ClearConsole));
        Self { list, clear, labels: VecDeque::new(), last: Default::default(), answers: Vec::new() }
    }

    pub fn evaluate(&mut self, line: &str, this: Option<EntityId>, game: &mut Workbench) {
        self.answers.push((style::FAINT, format!("> {line}")));
        match game.with_context(|cx| run_lua(line, this, cx)) {
            Some(Ok(answer)) => {
                self.answers.extend((!answer.is_empty()).then_some((style::OVERRIDE, answer)))
            }
            Some(Err(error)) => self.answers.push((style::ERROR, error.to_string())),
            None => self.answers.push((style::ERROR, "This game has no `Scripts`".into())),
        }
    }

    pub fn clear(&mut self, cx: &mut Context) {
        self.labels.drain(..).for_each(|label| _ = cx.remove(label));
    }

    /// Returns the last of any new errors.
    pub fn refresh(
        &mut self,
        is_shown: bool,
        cx: &mut Context,
        game: &mut Workbench,
    ) -> Option<String> {
        set_visible(cx, self.clear, is_shown);
        let (log, mut answers) = (game.take_log(), std::mem::take(&mut self.answers).into_iter());
        let color = |level| match level {
            Level::Error => style::ERROR,
            Level::Warn => style::WARNING,
            _ => style::TEXT,
        };
        // What a line has printed comes between it and its value.
        let lines = answers
            .next()
            .into_iter()
            .chain(log.iter().map(|(level, line)| (color(*level), line.clone())))
            .chain(answers);
        lines.for_each(|(color, line)| self.print(color, line, cx));
        log.into_iter().rfind(|(level, _)| *level == Level::Error).map(|(_, error)| error)
    }

    fn print(&mut self, color: Color, line: String, cx: &mut Context) {
        let line = String::from_iter(line.chars().take(MOST_CHARACTERS)).replace('\t', "    ");
        match self.labels.back().filter(|_| self.last.0 == line) {
            Some(label) => {
                self.last.1 += 1;
                cx[*label].set_text(format!("{line}  ({} times)", self.last.1));
            }
            None => {
                self.labels.push_back(cx.add_to(self.list, Label::new(&line).with_color(color)));
                self.last = (line, 1);
            }
        }
        if self.labels.len() > MOST_LINES {
            self.labels.pop_front().into_iter().for_each(|oldest| _ = cx.remove(oldest));
        }
        cx[self.list].set_offset(f32::INFINITY);
    }
}
