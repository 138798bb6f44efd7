//! Applies a patch to the text of a prefab. The text is never printed afresh, so all that the patch leaves alone stays as it is.

use super::invalid;
use super::patch::{Action, Change, Patch};
use super::print::Printed;
use super::splice::{self, Splices};
use crate::assets::text;
use crate::error::Result;
use crate::inspect::path::{self, Step};
use crate::prefab::{Description, Factory, Record, Span, identifying_fields};
use crate::scene::{Value, is_identifier};

impl Factory {
    /// The contents of a prefab's file with a patch applied. Only the bytes that must change do: comments, order, spacing, line
    /// endings and the encoding stay. What the file has from a prefab that it extends is overridden. `name` is its path among the
    /// assets, or else what errors call it.
    ///
    /// ```
    /// # use footlight::{Assets, Factory, Patch};
    /// # let factory = Factory::new(Assets::default());
    /// let old = "TextSprite(text: \"r\", components: [Health( max : 5 /* tough */ )])";
    /// let new = factory.edit("rat.ron", old, &Patch::new().set("Health.max", 8))?;
    /// assert_eq!(new, old.replace('5', "8").as_bytes());
    /// # Ok::<(), footlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the prefab is not right, before or after. Unlike in a scene, the changes are made in order, and each path names things as
    /// the last change has left them.
    pub fn edit(&self, name: &str, contents: impl AsRef<[u8]>, patch: &Patch) -> Result<Vec<u8>> {
        let original = contents.as_ref();
        let mut file = PrefabText::read(self, name, original)?;
        file.patch(patch)?;
        let edited = text::encode_like(original, &file.text);
        self.read(name, &edited)?;
        Ok(edited)
    }
}

/// A prefab's file, or one record of it, with its line endings as they are.
#[derive(Clone)]
pub(crate) struct PrefabText<'a> {
    pub factory: &'a Factory,
    pub name: &'a str,
    pub text: String,
    pub newline: &'a str,
}

impl<'a> PrefabText<'a> {
    pub fn read(factory: &'a Factory, name: &'a str, contents: &[u8]) -> Result<Self> {
        Span::of_file(name, contents)?;
        let text = text::decode_verbatim(name, contents)?.into_owned();
        Ok(Self { factory, name, newline: text::newline_of(&text), text })
    }

    /// What it describes, and an editor for that.
    pub fn open(&self) -> Result<(Description, Editor<'a>)> {
        let &Self { factory, name, newline, .. } = self;
        // A lone carriage return ends no comment in RON.
        let text = if newline == "\r" { self.text.replace('\r', "\n") } else { self.text.clone() };
        let top = factory.merged(&Span::of_text(name, text.clone(), true)?)?;
        Ok((top, Editor { factory, name, text, newline }))
    }

    /// Those that overlap are joined.
    pub fn splice(&mut self, mut splices: Splices) {
        splices.sort_by_key(|(range, _)| range.start);
        let (mut new, mut done) = (String::new(), 0);
        for (range, replacement) in splices {
            new.extend([&self.text[done..range.start.max(done)], &replacement]);
            done = done.max(range.end);
        }
        self.text = new + &self.text[done..];
    }

    pub fn patch(&mut self, patch: &Patch) -> Result<()> {
        for change in &patch.0 {
            let mut is_done = false;
            while !is_done {
                let (top, editor) = self.open()?;
                let splices;
                (splices, is_done) = editor.step(&top, change)?;
                self.splice(splices);
            }
        }
        Ok(())
    }
}

pub(crate) struct Editor<'a> {
    factory: &'a Factory,
    name: &'a str,
    pub text: String,
    newline: &'a str,
}

fn quoted(text: &str) -> Value {
    Value::Text(text.into())
}

impl Editor<'_> {
    /// The next splices for a change, and whether they complete it. Those that do not, give it a place in this file.
    fn step(&self, top: &Description, change: &Change) -> Result<(Splices, bool)> {
        let refuse = |cause: String| invalid(self.name, cause);
        if change.start.is_some() {
            return Err(refuse(
                "the inverse of a patch is for its scene, and not for a file".into(),
            ));
        }
        let is_add = matches!(change.action, Action::Add(..));
        let (way, last) = if is_add { (&*change.path, "") } else { path::split_last(&change.path) };
        let mut owner = top;
        for step in path::steps(way) {
            let child = self.child(owner, step).map_err(refuse)?;
            if !self.is_own(&child.span) {
                if matches!(change.action, Action::Unset) {
                    return Ok((Splices::new(), true));
                }
                let item = format!("(name: {})", quoted(self.name_of(child)?));
                return Ok((self.append_to_list(&owner.span, "children", &item)?, false));
            }
            owner = child;
        }
        let splices = match &change.action {
            Action::Add(document, _) => {
                let is_part =
                    self.factory.kind(document.kind()).is_some_and(|kind| kind.role.is_part());
                let item = self.factory.print(document).map_err(refuse)?.line();
                self.append_to_list(
                    &owner.span,
                    if is_part { "components" } else { "children" },
                    &item,
                )?
            }
            Action::Remove => return self.remove(owner, Step::new(last)),
            Action::Unset => {
                let (_, part, field) = path::of_field(last);
                match part.map(|part| self.component(owner, Step::new(part))).transpose() {
                    Ok(None) => self.unset(&owner.span, field)?,
                    Ok(Some(part)) if self.is_own(&part.span) => {
                        // An override that says nothing more goes too.
                        let fields = Record::read(&part.span)?.fields;
                        match owner.is_inherited(part)
                            && fields.iter().all(|(name, _)| name == field)
                        {
                            true => splice::remove(&self.text, part.span.range()),
                            false => self.unset(&part.span, field)?,
                        }
                    }
                    Ok(Some(_)) => Splices::new(),
                    Err(cause) => self
                        .unset(self.animation(owner, part).ok_or_else(|| refuse(cause))?, field)?,
                }
            }
            Action::Set(value) => {
                let value = value.as_ref().map_err(Clone::clone).and_then(Printed::checked);
                let value = value
                    .map_err(|cause| refuse(format!("`{}` cannot be {cause}", change.path)))?
                    .line();
                let (_, part, field) = path::of_field(last);
                if !is_identifier(field) {
                    return Err(refuse(format!("`{field}` cannot be the name of a field")));
                }
                if let Some(animation) = self.animation(owner, part) {
                    return Ok((self.set(animation, field, &value)?, true));
                }
                let part = part
                    .map(|part| self.component(owner, Step::new(part)))
                    .transpose()
                    .map_err(refuse)?;
                match part {
                    Some(part) if !self.is_own(&part.span) => {
                        let identity = identifying_fields(&part.kind)
                            .iter()
                            .filter_map(|name| Some(format!("{name}: {}", part.get(name)?.text())));
                        let item =
                            format!("{}({})", part.kind, Vec::from_iter(identity).join(", "));
                        return Ok((self.append_to_list(&owner.span, "components", &item)?, false));
                    }
                    _ => self.set(part.map_or(&owner.span, |part| &part.span), field, &value)?,
                }
            }
        };
        Ok((splices, true))
    }

    /// The record of the field `animation`, if that is what `part` means and this file has it.
    pub fn animation<'d>(&self, owner: &'d Description, part: Option<&str>) -> Option<&'d Span> {
        let record = owner.record.get("animation").filter(|_| part == Some("ImageAnimation"));
        record.filter(|record| self.is_own(record) && record.text().starts_with('('))
    }

    fn unset(&self, record: &Span, field: &str) -> Result<Splices> {
        let Some(value) = Record::read(record)?.get(field).map(Span::range) else {
            return Ok(Splices::new());
        };
        let key = self.text[..value.start].rfind(field).unwrap_or(value.start);
        let key = key - usize::from(self.text[..key].ends_with('"'));
        Ok(splice::remove(&self.text, key..value.end))
    }

    pub fn is_own(&self, span: &Span) -> bool {
        span.file_name() == self.name
    }

    fn child<'d>(&self, owner: &'d Description, step: Step) -> Result<&'d Description, String> {
        let names = owner.children.iter().map(|child| child.name.as_deref().unwrap_or_default());
        Ok(&owner.children[step.find("child", names)?])
    }

    fn component<'d>(&self, owner: &'d Description, step: Step) -> Result<&'d Record, String> {
        Ok(&owner.components
            [step.find("component", owner.components.iter().map(|part| &*part.kind))?])
    }

    fn name_of<'d>(&self, inherited: &'d Description) -> Result<&'d str> {
        inherited
            .name
            .as_deref()
            .ok_or_else(|| inherited.span.error("only a child that has a name can be overridden"))
    }

    pub fn set(&self, record: &Span, field: &str, value: &str) -> Result<Splices> {
        let fields = Record::read(record)?.fields;
        Ok(match fields.iter().find(|(name, _)| name == field) {
            Some((_, old)) => vec![(old.range(), value.into())],
            None => {
                let last = fields.last().map(|(_, value)| value.range());
                let key = if record.text().ends_with('}') {
                    quoted(field).to_string()
                } else {
                    field.into()
                };
                splice::append(
                    &self.text,
                    record.range(),
                    last,
                    &format!("{key}: {value}"),
                    self.newline,
                )
            }
        })
    }

    pub fn append_to_list(&self, record: &Span, list: &str, item: &str) -> Result<Splices> {
        match Record::read(record)?.get(list) {
            Some(old) => Ok(splice::append(
                &self.text,
                old.range(),
                old.items()?.last().map(Span::range),
                item,
                self.newline,
            )),
            None => self.set(record, list, &format!("[{item}]")),
        }
    }

    fn remove(&self, owner: &Description, step: Step) -> Result<(Splices, bool)> {
        let part = self.component(owner, step).ok().filter(|_| !step.name.is_empty());
        let (span, is_override, name) = match part {
            Some(part) => (&part.span, owner.is_inherited(part), Ok(&*part.kind)),
            None => {
                let child = self.child(owner, step).map_err(|cause| {
                    invalid(self.name, cause.replacen("child", "component or child", 1))
                })?;
                (&child.span, child.is_override, self.name_of(child))
            }
        };
        if self.is_own(span) {
            // What it overrides is then left, to be removed in its turn.
            return Ok((splice::remove(&self.text, span.range()), !is_override));
        }
        if part.is_some_and(|part| {
            owner
                .components
                .iter()
                .filter(|other| other.kind == part.kind && owner.is_inherited(other))
                .count()
                > 1
        }) {
            return Err(span.error(format!(
                "a prefab can do without every `{}` that it inherits, but not one alone",
                step.name
            )));
        }
        Ok((self.append_to_list(&owner.span, "without", &quoted(name?).to_string())?, true))
    }
}
