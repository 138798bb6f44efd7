//! A server's answer.

use std::borrow::Cow;
use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::assets::text;
use crate::error::{Error, ErrorKind, Result};

/// What a server has answered to a [`Request`](crate::Request), whatever its status. It needs the feature `net`.
///
/// ```
/// # use footlight::Response;
/// // As a fake server makes one.
/// let answer = Response::new(200).with_json(&[120, 95]);
/// assert_eq!(answer.json::<Vec<u32>>()?, [120, 95]);
/// assert!(Response::new(404).with_body("[]").json::<Vec<u32>>().is_err());
/// # Ok::<(), footlight::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Response {
    status: u16,
    headers: Vec<(String, String)>,
    #[serde(with = "base64_text")]
    body: Vec<u8>,
}

impl Response {
    /// One with this status and nothing else.
    pub fn new(status: u16) -> Self {
        Self { status, headers: Vec::new(), body: Vec::new() }
    }

    /// Adds a header. A cookie is left out, as a browser does, so that no replay holds one.
    #[must_use]
    pub fn with_header(mut self, name: &str, value: &str) -> Self {
        let name = name.to_ascii_lowercase();
        match self.headers.iter_mut().find(|(old, _)| *old == name) {
            _ if name.starts_with("set-cookie") => {}
            Some((_, old)) => old.extend([", ", value]),
            None => self.headers.push((name, value.into())),
        }
        self
    }

    /// Sets the body.
    #[must_use]
    pub fn with_body(self, body: impl Into<Vec<u8>>) -> Self {
        Self { body: body.into(), ..self }
    }

    /// Sets the body to a value as JSON.
    ///
    /// # Panics
    /// If JSON cannot hold it.
    #[must_use]
    #[track_caller]
    pub fn with_json(self, value: &impl Serialize) -> Self {
        let json = serde_json::to_vec(value).expect("the response's body is JSON");
        self.with_header("content-type", "application/json").with_body(json)
    }

    /// The status, such as 200 or 404.
    pub fn status(&self) -> u16 {
        self.status
    }

    /// Whether the status is from 200 to 299.
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// The value of a header, whose name can be in any case. Several of one name are joined by commas.
    pub fn header(&self, name: &str) -> Option<&str> {
        find_header(&self.headers, name)
    }

    /// The body.
    pub fn body(&self) -> &[u8] {
        &self.body
    }

    /// The body as UTF-8, with a mark in place of whatever is not.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.body)
    }

    /// The body of a success, as JSON. An error page is so never taken for an answer.
    ///
    /// # Errors
    /// If the status is no success, or the body is not JSON or does not fit `T`.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        const NAME: &str = "the server's answer";
        if !self.is_success() {
            return Err(Error::new(ErrorKind::Network, NAME, format!("status {}", self.status)));
        }
        read_json(NAME, &self.body)
    }
}

pub(super) fn find_header<'a>(headers: &'a [(String, String)], name: &str) -> Option<&'a str> {
    headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
}

pub(super) fn read_json<T: DeserializeOwned>(name: &str, body: &[u8]) -> Result<T> {
    text::parse_json(name, &text::decode_unlimited(name, body)?, "what the game expects")
}

impl fmt::Debug for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Response({}, {} bytes)", self.status, self.body.len())
    }
}

/// Bytes in the JSON of a replay, or from a page.
pub(super) mod base64_text {
    use base64::Engine;
    use base64::engine::general_purpose::STANDARD;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        STANDARD.decode(String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
