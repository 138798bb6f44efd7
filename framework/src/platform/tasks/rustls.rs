//! Connections on a desktop or an iPhone: ureq and rustls, with the certificates that the system trusts.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use rustls::crypto::CryptoProvider;
use rustls::{ClientConfig, ClientConnection, StreamOwned};
use rustls_platform_verifier::BuilderVerifierExt;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, AsSendBody};

use crate::task::{Failure, Request, Response};

/// Clones share their open connections.
#[derive(Clone, Default)]
pub(super) struct Client(Arc<OnceLock<Agent>>);

pub(super) trait Stream: Read + Write {}

impl<T: Read + Write> Stream for T {}

/// Dropping it ends the reading too.
struct Writer(TcpStream);

impl Client {
    /// Returns all of the answer but its body, and then that.
    pub fn send(&self, request: &Request) -> Result<(Response, impl Read + use<>), Failure> {
        let answer = match &request.body[..] {
            [] if !["POST", "PUT", "PATCH"].contains(&request.method()) => self.run(request, ()),
            body => self.run(request, body),
        };
        let (head, body) = answer?.into_parts();
        let response =
            head.headers.iter().fold(Response::new(head.status.into()), |all, header| {
                all.with_header(header.0.as_str(), &String::from_utf8_lossy(header.1.as_bytes()))
            });
        Ok((response, Body(body.into_reader())))
    }

    fn run(
        &self,
        request: &Request,
        body: impl AsSendBody,
    ) -> Result<ureq::http::Response<ureq::Body>, ureq::Error> {
        let agent = self.0.get_or_init(|| {
            let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
            let config = Agent::config_builder().http_status_as_error(false);
            let config = config.allow_non_standard_methods(true);
            config
                .tls_config(tls.unversioned_rustls_crypto_provider(provider()).build())
                .build()
                .into()
        });
        let head = ureq::http::Request::builder().method(request.method()).uri(request.url());
        let head =
            request.headers.iter().fold(head, |head, (name, value)| head.header(name, value));
        let config =
            agent.configure_request(head.body(body)?).timeout_global(Some(request.timeout));
        // So that no redirect can take a request out of TLS.
        agent.run(config.https_only(request.url().starts_with("https")).build())
    }

    /// Returns the two halves of a plain connection, which [`secure`](Self::secure) then encrypts.
    pub fn dial(
        &self,
        host: &str,
        port: u16,
        _is_secure: bool,
        timeout: Duration,
    ) -> io::Result<(impl Read + Send + use<>, impl Write + use<>)> {
        let addresses = Vec::from_iter((host, port).to_socket_addrs()?);
        let mut outcome = Err(io::Error::other("the host has no address"));
        for address in &addresses {
            let share = timeout / addresses.len() as u32;
            outcome = outcome.or_else(|_| TcpStream::connect_timeout(address, share));
        }
        let stream = outcome?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(timeout))?;
        Ok((stream.try_clone()?, Writer(stream)))
    }

    /// With a host, the server must prove to be that.
    pub fn secure<'a>(
        &self,
        stream: impl Stream + 'a,
        host: Option<&str>,
    ) -> io::Result<Box<dyn Stream + 'a>> {
        let Some(host) = host else { return Ok(Box::new(stream)) };
        let name = host.to_owned().try_into().map_err(io::Error::other)?;
        let connect = || {
            let versions = ClientConfig::builder_with_provider(provider());
            let config =
                versions.with_safe_default_protocol_versions()?.with_platform_verifier()?;
            ClientConnection::new(config.with_no_client_auth().into(), name)
        };
        Ok(Box::new(StreamOwned::new(connect().map_err(io::Error::other)?, stream)))
    }
}

#[expect(
    deprecated,
    reason = "aws-lc, which has a post-quantum key exchange, would add minutes to a game's build"
)]
fn provider() -> Arc<CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        _ = self.0.shutdown(Shutdown::Both);
    }
}

/// ureq hides a timeout of the body in an error of no kind.
struct Body(ureq::BodyReader<'static>);

impl Read for Body {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match ureq::Error::from(error) {
            ureq::Error::Timeout(_) => io::ErrorKind::TimedOut.into(),
            other => other.into_io(),
        })
    }
}

impl From<ureq::Error> for Failure {
    fn from(error: ureq::Error) -> Self {
        // Some of its messages hold a whole URL, which a replay must not.
        match error {
            ureq::Error::Timeout(_) => Self::TimedOut,
            ureq::Error::Io(error) => error.into(),
            ureq::Error::BadUri(_) | ureq::Error::Http(_) => {
                Self::Invalid("this is not a URL".into())
            }
            ureq::Error::RequireHttpsOnly(_) => {
                Self::Network("the server redirects to a URL that is not https".into())
            }
            other => Self::Network(other.to_string()),
        }
    }
}
