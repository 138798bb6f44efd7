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
    /// # let factory = Factory::new(Assets::from_files([("", ""); 0]));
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
        Span::of_file(name, original)?;
        let mut text = text::decode_verbatim(name, original)?.into_owned();
        let newline =
            ["\r\n", "\r"].into_iter().find(|ending| text.contains(ending)).unwrap_or("\n");
        for change in &patch.0 {
            let mut is_done = false;
            while !is_done {
                // A lone carriage return ends no comment in RON.
                let parsed = if newline == "\r" { text.replace('\r', "\n") } else { text.clone() };
                let top = self.merged(&Span::of_text(name, parsed.clone(), true)?)?;
                let editor = Editor { factory: self, name, text: &parsed, newline };
                let splices;
                (splices, is_done) = editor.step(&top, change)?;
                splices.into_iter().rev().for_each(|(range, new)| text.replace_range(range, &new));
            }
        }
        let edited = text::encode_like(original, &text);
        self.read(name, &edited)?;
        Ok(edited)
    }
}

struct Editor<'a> {
    factory: &'a Factory,
    name: &'a str,
    text: &'a str,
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
            Action::Set(value) => {
                let value = value.as_ref().map_err(Clone::clone).and_then(Printed::checked);
                let value = value
                    .map_err(|cause| refuse(format!("`{}` cannot be {cause}", change.path)))?
                    .line();
                let (_, part, field) = path::of_field(last);
                let part = part
                    .map(|part| self.component(owner, Step::new(part)))
                    .transpose()
                    .map_err(refuse)?;
                if !is_identifier(field) {
                    return Err(refuse(format!("`{field}` cannot be the name of a field")));
                }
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

    fn is_own(&self, span: &Span) -> bool {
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

    fn set(&self, record: &Span, field: &str, value: &str) -> Result<Splices> {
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
                    self.text,
                    record.range(),
                    last,
                    &format!("{key}: {value}"),
                    self.newline,
                )
            }
        })
    }

    fn append_to_list(&self, record: &Span, list: &str, item: &str) -> Result<Splices> {
        match Record::read(record)?.get(list) {
            Some(old) => Ok(splice::append(
                self.text,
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
            return Ok((splice::remove(self.text, span.range()), !is_override));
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
