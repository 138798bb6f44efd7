//! A tree of elements that know their lines, read from XML within limits.

use std::fmt::Display;
use std::rc::Rc;
use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, ErrorKind, Result};

const MAX_DEPTH: usize = 128;
const MAX_ELEMENTS: usize = 2_000_000;
const MAX_ATTRIBUTES: usize = 8_000_000;

pub(crate) struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    pub place: Place,
}

/// A file's name and a line of it, or 0 if that is not known.
#[derive(Clone)]
pub(crate) struct Place(pub Rc<str>, pub usize);

impl Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self(file, 0) => f.write_str(file),
            Self(file, line) => write!(f, "{file}:{line}"),
        }
    }
}

impl Place {
    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(ErrorKind::InvalidData, self, cause)
    }

    pub fn too_large(&self, cause: impl Display) -> Error {
        Error::new(ErrorKind::TooLarge, self, cause)
    }
}

impl Element {
    pub fn new(name: &str, place: Place) -> Self {
        let (attributes, children, text) = Default::default();
        Self { name: name.into(), attributes, children, text, place }
    }

    /// The root of a document.
    pub fn parse(file: &str, text: &str) -> Result<Self> {
        let elements = text.matches('<').count() - text.matches("</").count();
        Self::check_counts(file, elements, text.matches('=').count())?;
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let (mut place, mut counted) = (Place(file.into(), 1), 0);
        let mut open = Vec::<Self>::new();
        loop {
            let position = reader.buffer_position() as usize;
            place.1 +=
                text.as_bytes()[counted..position].iter().filter(|byte| **byte == b'\n').count();
            counted = position;
            let damaged = |cause: &dyn Display| {
                place.error(format!("the XML is cut off or damaged ({cause})"))
            };
            let depth = open.len();
            let mut add_text =
                |text: &str| open.last_mut().into_iter().for_each(|parent| parent.text += text);
            match reader.read_event().map_err(|cause| damaged(&cause))? {
                Event::Start(_) if depth == MAX_DEPTH => {
                    return Err(place.too_large(format!("XML can be {MAX_DEPTH} elements deep")));
                }
                Event::Start(tag) => {
                    open.push(Self::from_tag(&tag, &place).map_err(|cause| damaged(&cause))?);
                }
                Event::End(_) => match (open.pop(), open.last_mut()) {
                    (Some(child), Some(parent)) => parent.children.push(child),
                    (root, _) => return root.ok_or_else(|| damaged(&"nothing is open to close")),
                },
                Event::Text(text) => add_text(&text),
                Event::CData(text) => add_text(&text),
                Event::GeneralRef(name) => add_text(&unescaped(&format!("&{};", &*name))),
                Event::Eof if depth == 0 => return Err(place.error("this is not XML")),
                Event::Eof => return Err(place.error("the file ends too soon")),
                _ => {}
            }
        }
    }

    /// A tree takes many times the memory of its text, so the text is counted before one is built.
    pub fn check_counts(file: &str, elements: usize, attributes: usize) -> Result<()> {
        if elements > MAX_ELEMENTS || attributes > MAX_ATTRIBUTES {
            let cause = format!(
                "a file can have {MAX_ELEMENTS} entries with {MAX_ATTRIBUTES} values in all"
            );
            return Err(Error::new(ErrorKind::TooLarge, file, cause));
        }
        Ok(())
    }

    fn from_tag(tag: &BytesStart, place: &Place) -> Result<Self, quick_xml::Error> {
        let mut element = Self::new(tag.local_name().as_ref(), place.clone());
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            element.attributes.push((attribute.key.as_ref().into(), unescaped(&attribute.value)));
        }
        Ok(element)
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| &**value)
    }

    pub fn require(&self, attribute: &str) -> Result<&str> {
        self.get(attribute).ok_or_else(|| self.missing(attribute))
    }

    /// A finite number, if the attribute is there.
    pub fn optional_number<T: FromStr>(&self, attribute: &str) -> Result<Option<T>> {
        let Some(text) = self.get(attribute).map(str::trim) else { return Ok(None) };
        let finite = text.parse::<f32>().ok().filter(|number| number.is_finite());
        // Some tools write whole numbers as `16.0`.
        let number = finite.and_then(|x| text.parse().or_else(|_| x.to_string().parse()).ok());
        let cause = || format!("`{attribute}` of `{}` cannot be {text:?}", self.name);
        number.map(Some).ok_or_else(|| self.place.error(cause()))
    }

    pub fn number<T: FromStr>(&self, attribute: &str) -> Result<T> {
        self.optional_number(attribute)?.ok_or_else(|| self.missing(attribute))
    }

    /// Itself and all below it, in the order of the file.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            waiting.pop().inspect(|next| waiting.extend(next.children.iter().rev()))
        })
    }

    fn missing(&self, attribute: &str) -> Error {
        self.place.error(format!("`{}` needs `{attribute}`", self.name))
    }
}

/// Font tools leave a lone `&` as it is.
fn unescaped(text: &str) -> String {
    unescape(text).unwrap_or(text.into()).into_owned()
}
