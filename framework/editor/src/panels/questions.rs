//! All that the editor can ask, in its words.

use std::rc::Rc;

use footlight::glam::uvec2;
use footlight::{Error, Factory, Value};

use crate::Outcome;
use crate::command::{Command, Saving};
use crate::files::Digest;
use crate::files::recovery::Recovered;
use crate::shortcuts;
use crate::workspace::Workspace;

const MOST_LINES: usize = 6;

/// It is given the text of each input.
type Reply = Rc<dyn Fn(&[&str]) -> Outcome<Option<Command>>>;

#[derive(Clone, Default)]
pub struct Question {
    pub(super) title: String,
    pub(super) body: String,
    pub(super) table: Vec<(String, String)>,
    /// Each with what it starts as.
    pub(super) inputs: Vec<(&'static str, String)>,
    pub(super) choices: Vec<(String, Command)>,
    pub(super) buttons: Vec<(&'static str, Reply)>,
    pub(super) safe_button: usize,
    pub(super) must_be_answered: bool,
}

fn lines(all: impl Iterator<Item: ToString>) -> String {
    let mut lines = Vec::from_iter(all.map(|line| line.to_string()));
    if lines.len() > MOST_LINES {
        let more = format!("and {} more", lines.len() - MOST_LINES);
        lines.splice(MOST_LINES.., [more]);
    }
    lines.join("\n")
}

impl Question {
    fn new(title: &str, body: &str) -> Self {
        Self { title: title.into(), body: body.into(), ..Self::default() }
    }

    fn with_reply(
        mut self,
        text: &'static str,
        reply: impl Fn(&[&str]) -> Outcome<Option<Command>> + 'static,
    ) -> Self {
        self.buttons.push((text, Rc::new(reply)));
        self
    }

    fn with_button(self, text: &'static str, command: Command) -> Self {
        self.with_reply(text, move |_| Ok(Some(command.clone())))
    }

    fn or_cancel(self) -> Self {
        Self { safe_button: self.buttons.len(), ..self }.with_reply("Cancel", |_| Ok(None))
    }

    pub fn help() -> Self {
        let mut table = Vec::<(String, String)>::new();
        for shortcut in shortcuts::all() {
            if table.last().is_none_or(|(name, _)| name != shortcut.name) {
                table.push((shortcut.name.into(), shortcut.keys()));
            }
        }
        table.extend(shortcuts::GESTURES.map(|(name, keys)| (name.into(), keys.into())));
        Self { table, ..Self::new("Shortcuts", "") }.with_reply("Close", |_| Ok(None))
    }

    pub fn file(workspace: &Workspace) -> Self {
        let choices = Vec::from_iter(
            workspace.design.files().into_iter().map(|file| (file.clone(), Command::Open(file))),
        );
        let body = if choices.is_empty() { "The assets have none yet." } else { "" };
        Self { choices, ..Self::new("Open a map or a prefab", body) }.or_cancel()
    }

    pub fn component(factory: &Factory) -> Self {
        let kinds = factory.kinds().filter(|kind| !kind.is_entity() && kind.name() != "MapObject");
        let choices = kinds
            .map(|kind| (kind.name().into(), Command::AddComponent(kind.name().into())))
            .collect();
        Self { choices, ..Self::new("Add a component", "") }.or_cancel()
    }

    pub fn property() -> Self {
        let inputs = vec![("Name", String::new()), ("Value", String::new())];
        let question = Self {
            inputs,
            ..Self::new("Add a property", "Its value is true or false, a number, or else a text.")
        };
        let reply = |texts: &[&str]| {
            let plain = texts[1]
                .parse()
                .ok()
                .filter(|value| matches!(value, Value::Bool(_) | Value::Int(_) | Value::F64(_)));
            let path = Some(format!("Properties.{}", texts[0]))
                .filter(|_| !texts[0].is_empty())
                .ok_or("it needs a name")?;
            Ok(Some(Command::Set(path, Vec::new(), plain.unwrap_or(Value::Text(texts[1].into())))))
        };
        question.with_reply("Add", reply).or_cancel()
    }

    pub fn new_map(workspace: &Workspace) -> Outcome<Self> {
        let (_, like) = workspace
            .level
            .as_ref()
            .filter(|(_, top)| top.is_in_map())
            .ok_or("open a map first, whose tilesets and layers the new one is to have")?;
        let body =
            format!("It has the tilesets and layers of {}, and joins the same world.", like.file());
        let inputs = vec![
            ("Name", String::new()),
            ("Cells across", "20".into()),
            ("Cells down", "15".into()),
        ];
        let reply = |texts: &[&str]| {
            let cells =
                |text: &str| text.parse().map_err(|_| format!("{text:?} is not a number of cells"));
            Ok(Some(Command::NewMap(texts[0].into(), uvec2(cells(texts[1])?, cells(texts[2])?))))
        };
        Ok(Self { inputs, ..Self::new("New map", &body) }.with_reply("Make it", reply).or_cancel())
    }

    pub fn new_prefab(selected: usize) -> Self {
        let body = if selected == 0 {
            "Nothing is selected, so it is an empty group."
        } else {
            "It has what is selected. A copy of it takes the place of what a file has; what code has made stays."
        };
        let question =
            Self { inputs: vec![("Name", String::new())], ..Self::new("Make a prefab", body) };
        question
            .with_reply("Make it", |texts| Ok(Some(Command::NewPrefab(texts[0].into()))))
            .or_cancel()
    }

    pub fn problems(problems: &[Error], saving: Saving) -> Self {
        let question = Self::new("The game would not load these files", &lines(problems.iter()));
        question
            .with_button("Save anyway", Command::Save(Saving { accepts_problems: true, ..saving }))
            .or_cancel()
    }

    pub fn conflicts(overwrites: Vec<(String, Digest)>, saving: Saving) -> Self {
        let files = Vec::from_iter(overwrites.iter().map(|(file, _)| file.clone()));
        let body = format!(
            "These have changed on disk since you began to edit them:\n{}",
            lines(files.iter())
        );
        let overwrite = Command::Save(Saving { accepts_problems: true, overwrites, ..saving });
        let question = Self::new("Which version is to stay?", &body)
            .with_button("Overwrite with mine", overwrite);
        question.with_button("Discard mine", Command::Discard(files)).or_cancel()
    }

    pub fn quitting<'a>(unsaved: impl Iterator<Item = &'a str>) -> Self {
        let question = Self::new("Save before closing?", &lines(unsaved));
        let saving = Saving { then_quits: true, ..Saving::default() };
        question
            .with_button("Save and close", Command::Save(saving))
            .with_button("Discard and close", Command::QuitUnsaved)
            .or_cancel()
    }

    pub fn recovery(found: Recovered) -> Self {
        let body = format!("The game ended before these were saved:\n{}", lines(found.files()));
        let question =
            Self { must_be_answered: true, ..Self::new("Bring back unsaved edits?", &body) };
        question
            .with_button("Bring them back", Command::Recover(Some(found)))
            .with_button("Discard them", Command::Recover(None))
    }
}
