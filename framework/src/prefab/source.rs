//! Values that know where they were written, so that any error can name its place.

use std::fmt::Display;
use std::ops::Range;
use std::rc::Rc;

use ron::error::SpannedResult;
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;
use serde_json::Value;

use crate::assets::text;
use crate::assets::xml::Place;
use crate::error::no_such;
use crate::error::{Error, ErrorKind, Result};

const MAX_FILE_MIB: usize = 1;

struct File {
    name: String,
    text: String,
    /// False for a text that was taken out of another file, whose lines would mislead.
    has_lines: bool,
    /// The value, if this is a map's property. Its text is then only shown and compared.
    property: Option<Value>,
}

/// Has ron read the whole of a text.
pub(crate) fn read<'a, T>(
    text: &'a str,
    read: impl FnOnce(&mut ron::Deserializer<'a>) -> ron::Result<T>,
) -> SpannedResult<T> {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    let options = ron::Options::default().with_default_extension(extensions);
    let mut ron = ron::Deserializer::from_str_with_options(text, &options)?;
    read(&mut ron)
        .and_then(|value| ron.end().map(|()| value))
        .map_err(|error| ron.span_error(error))
}

/// One value: a slice of RON without the space and comments around it, or a map's property.
#[derive(Clone)]
pub(crate) struct Span {
    file: Rc<File>,
    range: Range<usize>,
}

impl Span {
    /// The value that a whole file holds.
    pub fn of_file(name: &str, bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_FILE_MIB << 20 {
            let cause = format!("the file is larger than the limit of {MAX_FILE_MIB} MiB");
            return Err(Error::new(ErrorKind::TooLarge, name, cause));
        }
        Self::of_text(name, text::decode(name, bytes)?, true)
    }

    pub fn of_text(name: &str, text: String, has_lines: bool) -> Result<Self> {
        // RON ends a comment only at a line feed, so the last line needs one too.
        let whole = Self::whole(name, text + "\n", has_lines, None);
        Ok(whole.inner(whole.parse()?))
    }

    /// `owner` is what messages call the object that has it.
    pub(super) fn of_property(owner: &str, value: &Value) -> Self {
        Self::whole(owner, value.to_string(), false, Some(value.clone()))
    }

    fn whole(name: &str, text: String, has_lines: bool, property: Option<Value>) -> Self {
        let range = 0..text.len();
        Self { file: Rc::new(File { name: name.into(), text, has_lines, property }), range }
    }

    pub(super) fn property(&self) -> Option<&Value> {
        self.file.property.as_ref()
    }

    pub fn file_name(&self) -> &str {
        &self.file.name
    }

    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    /// Its bytes in its file's text.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The span of a value that was parsed from this one's text.
    pub fn inner(&self, raw: &RawValue) -> Self {
        self.part(raw.trim().get_ron())
    }

    /// The span of a slice of this one's text.
    pub(super) fn part(&self, text: &str) -> Self {
        let start = text.as_ptr().addr() - self.file.text.as_ptr().addr();
        Self { file: Rc::clone(&self.file), range: start..start + text.len() }
    }

    /// The words of a map's text property, taken as RON.
    ///
    /// Tiled has no vectors or shapes, and writes its enums as text. So `Nearest` or `(4, 8)` is read as
    /// RON where the parameter is no string, and is never read as RON where it is one.
    pub(super) fn as_ron(&self) -> Option<Self> {
        Some(Self::whole(self.file_name(), self.property()?.as_str()?.into(), false, None))
    }

    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        match self.property() {
            Some(value) => T::deserialize(value).map_err(|cause| self.error(cause)),
            None => {
                read(self.text(), |ron| T::deserialize(ron)).map_err(|error| self.explain(error))
            }
        }
    }

    pub fn error(&self, cause: impl Display) -> Error {
        self.place(0).error(cause)
    }

    pub fn too_large(&self, cause: impl Display) -> Error {
        self.place(0).too_large(cause)
    }

    fn place(&self, lines_down: usize) -> Place {
        let line = 1 + self.file.text[..self.range.start].matches('\n').count() + lines_down;
        Place(self.file_name().into(), if self.file.has_lines { line } else { 0 })
    }

    fn explain(&self, error: ron::error::SpannedError) -> Error {
        let line = error.span.end.line.min(self.text().trim_end().lines().count());
        let place = self.place(line.saturating_sub(1));
        match error.code {
            ron::Error::ExceededRecursionLimit => {
                place.too_large("its brackets are nested too deep")
            }
            other => place.error(explanation(&other)),
        }
    }
}

pub(crate) fn explanation(error: &ron::Error) -> String {
    match error {
        ron::Error::NoSuchStructField { expected, found, .. } => no_such("field", found, *expected),
        ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            no_such("choice", found, *expected)
        }
        ron::Error::Message(message) => message.clone(),
        ron::Error::ExpectedFloat => "expected a plain number".into(),
        ron::Error::SuggestRawIdentifier(found) => {
            format!("expected the name of a field or a choice, not `{found}`")
        }
        ron::Error::Eof => "the file ends too soon".into(),
        other => {
            let mut text = other.to_string();
            text.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
            text
        }
    }
}
