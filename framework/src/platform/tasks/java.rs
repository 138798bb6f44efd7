//! Connections on Android, through `Connection.java`. TLS is then the system's own, and needs no C.

use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jni::errors::Error;
use jni::objects::{GlobalRef, JByteArray, JObject, JString, JValue};
use jni::{JNIEnv, JavaVM};

use crate::assets::lock;
use crate::task::{Failure, Request, Response};

static HOST: Mutex<Option<(Arc<JavaVM>, GlobalRef)>> = Mutex::new(None);

/// The game's `Host` makes the connections, since a thread of ours cannot look up the app's classes.
pub(in crate::platform) fn remember_host(vm: JavaVM, host: GlobalRef) {
    *lock(&HOST) = Some((vm.into(), host));
}

#[derive(Clone, Default)]
pub(super) struct Client {}

/// Dropping any half of one closes it.
#[derive(Clone)]
struct Connection {
    vm: Arc<JavaVM>,
    object: GlobalRef,
}

impl Client {
    /// Returns all of the answer but its body, and then that.
    pub fn send(&self, request: &Request) -> Result<(Response, impl Read + use<>), Failure> {
        let connection = Connection::new()?;
        let lines = request.headers.iter().map(|(name, value)| format!("{name}:{value}\n"));
        let lines = String::from_iter(lines);
        let head = call(&connection.vm, |env| {
            let (method, url) = (env.new_string(request.method())?, env.new_string(request.url())?);
            let (headers, body) =
                (env.new_string(lines)?, env.byte_array_from_slice(&request.body)?);
            let timeout = milliseconds(request.timeout);
            let head = env.call_method(
                &connection.object,
                "exchange",
                "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;[BI)Ljava/lang/String;",
                &[(&method).into(), (&url).into(), (&headers).into(), (&body).into(), timeout],
            )?;
            text(env, head.l()?)
        })?;
        let mut lines = head.lines();
        let status = lines.next().and_then(|status| status.parse().ok());
        let status = status.ok_or_else(|| Failure::Network("the answer is not HTTP".into()))?;
        let headers = lines.filter_map(|line| line.split_once(':'));
        let response =
            headers.fold(Response::new(status), |all, (name, value)| all.with_header(name, value));
        Ok((response, connection))
    }

    /// Returns the two halves of a connection.
    pub fn dial(
        &self,
        host: &str,
        port: u16,
        is_secure: bool,
        timeout: Duration,
    ) -> io::Result<(impl Read + Send + use<>, impl Write + use<>)> {
        let connection = Connection::new()?;
        call(&connection.vm, |env| {
            let host = env.new_string(host)?;
            let arguments =
                [(&host).into(), i32::from(port).into(), is_secure.into(), milliseconds(timeout)];
            env.call_method(&connection.object, "dial", "(Ljava/lang/String;IZI)V", &arguments)?.v()
        })?;
        Ok((connection.clone(), connection))
    }

    /// Java has seen to that.
    pub fn secure<S>(&self, stream: S, _host: Option<&str>) -> io::Result<S> {
        Ok(stream)
    }
}

impl Connection {
    fn new() -> io::Result<Self> {
        let (vm, host) = lock(&HOST).clone().ok_or_else(|| io::Error::other("there is no Java"))?;
        let object = call(&vm, |env| {
            let made =
                env.call_method(&host, "newConnection", "()Lorg/footlight/Connection;", &[])?;
            env.new_global_ref(made.l()?)
        })?;
        Ok(Self { vm, object })
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = call(&self.vm, |env| {
            let most = i32::try_from(buffer.len()).unwrap_or(i32::MAX);
            let part = env.call_method(&self.object, "read", "(I)[B", &[most.into()])?;
            env.convert_byte_array(JByteArray::from(part.l()?))
        })?;
        (&bytes[..]).read(buffer)
    }
}

impl Write for Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        call(&self.vm, |env| {
            let array = env.byte_array_from_slice(bytes)?;
            env.call_method(&self.object, "write", "([B)V", &[(&array).into()])?.v()
        })?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        _ = call(&self.vm, |env| env.call_method(&self.object, "close", "()V", &[])?.v());
    }
}

/// Frees local references, and turns an exception into an error.
fn call<T>(vm: &JavaVM, work: impl FnOnce(&mut JNIEnv) -> Result<T, Error>) -> io::Result<T> {
    // The thread is detached when it ends.
    let mut env = vm.attach_current_thread_permanently().map_err(io::Error::other)?;
    let outcome = env.with_local_frame(16, |env| match work(env) {
        Err(Error::JavaException) => {
            let thrown = env.exception_occurred()?;
            env.exception_clear()?;
            let message = env.call_method(&thrown, "toString", "()Ljava/lang/String;", &[])?;
            text(env, message.l()?).map(Err)
        }
        other => other.map(Ok),
    });
    outcome.map_err(io::Error::other)?.map_err(|message: String| {
        if message.starts_with("java.net.SocketTimeoutException") {
            io::ErrorKind::TimedOut.into()
        } else {
            // It can end with the whole URL, which a replay must not hold.
            io::Error::other(message.split('?').next().unwrap_or_default())
        }
    })
}

fn text(env: &mut JNIEnv, string: JObject) -> Result<String, Error> {
    env.get_string(&JString::from(string)).map(String::from)
}

fn milliseconds<'a>(timeout: Duration) -> JValue<'a, 'a> {
    (timeout.as_millis() as i32).max(1).into()
}
