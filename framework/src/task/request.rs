//! An HTTP request, and what makes one fit to send.

use std::fmt;
use std::time::Duration;

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Failure;
use super::response::{find_header, read_json};
use crate::error::{Error, ErrorKind, Result};

const DEFAULT_SECONDS: f32 = 30.0;
const MOST_SECONDS: f32 = 3_600.0;
const DEFAULT_LIMIT: usize = 16 << 20;
const MOST_BYTES: usize = 256 << 20;
/// What some platform would refuse, or take for something else.
const UNFIT_FOR_URL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// What [`Tasks::fetch`](crate::Tasks::fetch) sends. A URL will do for a plain `GET`. It needs the feature `net`.
///
/// ```
/// # use footlight::Request;
/// let request = Request::post("https://example.com/scores")
///     .with_query("player", "Zoë & co")
///     .with_header("Authorization", "Bearer 4711")
///     .with_json(&[("points", 120)]);
/// assert_eq!(request.url(), "https://example.com/scores?player=Zo%C3%AB%20%26%20co");
/// ```
#[derive(Clone, PartialEq)]
#[doc(alias("HTTPRequest", "HttpURLConnection", "OkHttp", "http"))]
#[must_use = "a request does nothing until it is fetched"]
pub struct Request {
    pub(crate) method: String,
    pub(crate) url: String,
    pub(crate) headers: Vec<(String, String)>,
    pub(crate) body: Vec<u8>,
    pub(crate) timeout: Duration,
    pub(crate) limit: usize,
}

impl Request {
    /// A request with any method, such as `"PUT"`.
    pub fn new(method: &str, url: &str) -> Self {
        // The fragment is never sent.
        let url = url.split('#').next().unwrap_or_default().trim();
        Self {
            method: method.to_ascii_uppercase(),
            url: utf8_percent_encode(url, UNFIT_FOR_URL).to_string(),
            headers: Vec::new(),
            body: Vec::new(),
            timeout: Duration::from_secs_f32(DEFAULT_SECONDS),
            limit: DEFAULT_LIMIT,
        }
    }

    /// A `GET`.
    pub fn get(url: &str) -> Self {
        Self::new("GET", url)
    }

    /// A `POST`.
    pub fn post(url: &str) -> Self {
        Self::new("POST", url)
    }

    /// Adds a parameter to the URL. It is escaped, so it can hold whatever a player has typed.
    pub fn with_query(mut self, name: &str, value: &str) -> Self {
        let [name, value] = [name, value].map(|text| utf8_percent_encode(text, RESERVED));
        let joint = if self.url.contains('?') { '&' } else { '?' };
        self.url += &format!("{joint}{name}={value}");
        self
    }

    /// Sets a header. With anything but printable ASCII in it, the request fails and is not sent.
    pub fn with_header(mut self, name: &str, value: &str) -> Self {
        self.headers.retain(|(old, _)| !old.eq_ignore_ascii_case(name));
        self.headers.push((name.to_ascii_lowercase(), value.into()));
        self
    }

    /// Sets the body.
    pub fn with_body(self, body: impl Into<Vec<u8>>) -> Self {
        Self { body: body.into(), ..self }
    }

    /// Sets the body to a value as JSON, and says so in `Content-Type`.
    ///
    /// # Panics
    /// If JSON cannot hold it, as with a map whose keys are lists.
    #[track_caller]
    pub fn with_json(self, value: &impl Serialize) -> Self {
        let json = serde_json::to_vec(value).expect("the request's body is JSON");
        self.with_header("content-type", "application/json").with_body(json)
    }

    /// Sets how many real seconds the whole exchange may take, up to an hour. The default is 30.
    pub fn with_timeout(self, seconds: f32) -> Self {
        let seconds = if seconds.is_nan() { DEFAULT_SECONDS } else { seconds };
        Self { timeout: Duration::from_secs_f32(seconds.clamp(0.001, MOST_SECONDS)), ..self }
    }

    /// Sets how many bytes the answer's body may have, up to 256 MiB. The default is 16 MiB.
    pub fn with_limit(self, bytes: usize) -> Self {
        Self { limit: bytes.min(MOST_BYTES), ..self }
    }

    /// The method, in capitals.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// The URL, as it is sent.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The value of a header, whose name can be in any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        find_header(&self.headers, name)
    }

    /// The body.
    pub fn body(&self) -> &[u8] {
        &self.body
    }

    /// The body as JSON, for a [fake server](crate::Harness::serve).
    ///
    /// # Errors
    /// If it is not JSON, or does not fit `T`.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        read_json("the request", &self.body)
    }

    /// `plain` is the scheme that it must have, with or without an `s`.
    pub(crate) fn check(&self, plain: &str) -> Result<(), String> {
        let is_token = |text: &str| {
            let is_fit =
                |byte: u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte);
            !text.is_empty() && text.bytes().all(is_fit)
        };
        let is_unfit = |(name, value): &&(String, String)| {
            !is_token(name) || !value.bytes().all(|byte| matches!(byte, b' '..=b'~'))
        };
        let (scheme, rest) = self.url.split_once("://").unwrap_or_default();
        let authority = rest.split(['/', '?']).next().unwrap_or_default();
        if !matches!(scheme.strip_prefix(plain), Some("" | "s")) || authority.is_empty() {
            Err(format!("the URL must start with {plain}s:// or {plain}:// and a host"))
        } else if authority.contains('@') {
            Err("a URL cannot hold a name and password; send them in a header".into())
        } else if !is_token(&self.method) {
            Err(format!("{:?} is not a method", self.method))
        } else if let Some((name, _)) = self.headers.iter().find(is_unfit) {
            Err(format!("the header {name:?} can hold only printable ASCII"))
        } else if !self.body.is_empty() && ["GET", "HEAD"].contains(&&*self.method) {
            Err(format!("a {} cannot have a body", self.method))
        } else {
            Ok(())
        }
    }

    /// Without the query and any password, since errors end up in logs.
    fn address(&self) -> String {
        let url = self.url.split('?').next().unwrap_or_default();
        let (scheme, rest) = url.split_at(url.find("://").map_or(0, |at| at + 3));
        let authority = rest.split('/').next().unwrap_or_default();
        format!("{scheme}{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
    }

    /// What turns this one's failure into an error, and keeps no body alive.
    pub(crate) fn blame(&self) -> impl Fn(Failure) -> Error + use<> {
        let (address, seconds, limit) = (self.address(), self.timeout.as_secs_f32(), self.limit);
        move |failure| {
            let (kind, cause) = match failure {
                Failure::TimedOut => {
                    (ErrorKind::TimedOut, format!("the server has not answered in {seconds} s"))
                }
                Failure::TooLarge => {
                    (ErrorKind::TooLarge, format!("the answer is past the limit of {limit} bytes"))
                }
                Failure::Invalid(cause) => (ErrorKind::Usage, cause),
                Failure::Network(cause) => (ErrorKind::Network, cause),
            };
            Error::new(kind, &address, cause)
        }
    }
}

impl From<&str> for Request {
    fn from(url: &str) -> Self {
        Self::get(url)
    }
}

impl From<String> for Request {
    fn from(url: String) -> Self {
        Self::get(&url)
    }
}

/// It leaves out the query, the headers and the body, which can hold secrets.
impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Request({} {})", self.method, self.address())
    }
}
