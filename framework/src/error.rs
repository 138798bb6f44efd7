//! The one error type.

use std::fmt;

/// A `Result` whose error is Footlight's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The error for bad data, or for something that the machine lacks, such as a display. The message names the file
/// or flag, then the cause.
///
/// `Debug` prints the same message as `Display`, so `main` can return it.
///
/// ```
/// # use footlight::{ErrorKind, Image};
/// let error = Image::from_bytes("notes.png", b"buy milk").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::InvalidData);
/// assert!(error.to_string().starts_with("notes.png: not an image"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What sort of thing went wrong, for code that reacts to an [`Error`].
///
/// ```
/// # use footlight::{Error, ErrorKind};
/// let error = Error::new(ErrorKind::InvalidData, "cave.txt:3", "the level has no exit");
/// assert_eq!(error.kind(), ErrorKind::InvalidData);
/// assert_eq!(error.to_string(), "cave.txt:3: the level has no exit");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// A file is damaged, cut off or of another format.
    InvalidData,
    /// Input is past a documented limit.
    TooLarge,
    /// A command-line flag is unknown or has a bad value.
    Usage,
    /// No window can be opened here.
    NoDisplay,
    /// OpenGL is missing or refused a request.
    Graphics,
    /// A disk or quota is full.
    NoSpace,
    /// A save is from a later version of the game.
    TooNew,
    /// A script has gone wrong.
    Script,
    /// A server could not be reached, or broke off.
    Network,
    /// A server has taken too long.
    TimedOut,
}

impl Error {
    /// An error about a subject, which is usually a file and a line.
    pub fn new(kind: ErrorKind, subject: impl fmt::Display, cause: impl fmt::Display) -> Self {
        let message = format!("{subject}: {cause}");
        Self { kind, message }
    }

    /// An error about a name that is not among those that are known, which suggests the nearest.
    ///
    /// ```
    /// let error = footlight::Error::unknown("shop.ron:3", "ware", "swrod", ["shield", "sword"]);
    /// assert_eq!(error.to_string(), "shop.ron:3: there is no ware `swrod`; did you mean `sword`?");
    /// ```
    pub fn unknown(
        subject: impl fmt::Display,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        Self::new(ErrorKind::InvalidData, subject, no_such(what, name, known))
    }

    /// The same error, as met while reading another file.
    pub(crate) fn within(self, subject: impl fmt::Display) -> Self {
        Self::new(self.kind, subject, self.message)
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// The end of a message about an unknown name: the known one that is nearest, or else a short list.
pub(crate) fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST_NAME: usize = 256;
    const LONGEST_LIST: usize = 24;
    let mut known = Vec::from_iter(known);
    known.sort_unstable();
    let unknown = String::from_iter(unknown.to_lowercase().chars().take(LONGEST_NAME));
    let distances =
        known.iter().map(|name| (strsim::osa_distance(&unknown, &name.to_lowercase()), name));
    match distances.min() {
        Some((distance, name)) if distance <= (unknown.len() / 3).max(1) => {
            format!("; did you mean `{name}`?")
        }
        Some(_) if known.len() <= LONGEST_LIST => format!("; the choices are {}", known.join(", ")),
        _ => String::new(),
    }
}

/// The message about an unknown name, with a hint from those that are known.
pub(crate) fn no_such(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = impl AsRef<str>>,
) -> String {
    let known = Vec::from_iter(known);
    format!("there is no {what} `{name}`{}", suggestion(name, known.iter().map(AsRef::as_ref)))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
