//! The table `net`. What a server has to say comes as a signal to the object that is named.

use super::Library;

#[cfg(not(feature = "net"))]
pub const NET: Library = &[
    ("fetch", |call| super::media::needs(call, "net")),
    ("connect", |call| super::media::needs(call, "net")),
    ("send", |call| super::media::needs(call, "net")),
    ("cancel", |call| super::media::needs(call, "net")),
];

#[cfg(feature = "net")]
pub const NET: Library = &[
    ("fetch", with_net::fetch),
    ("connect", with_net::connect),
    ("send", |call| {
        let (socket, text) = (call.read(0)?, call.text(1)?);
        call.memory().spend(text.len() / 16)?;
        call.with_cx(|cx| Ok(crate::vm::Val::Bool(cx.tasks().send(socket, text))))
    }),
    ("cancel", |call| {
        let task = call.read(0)?;
        call.act(|cx| _ = cx.tasks().cancel(task))
    }),
];

#[cfg(feature = "net")]
mod with_net {
    use std::collections::BTreeMap;

    use footlight::{Context, EntityId, Packet, Request, Signal, SocketEvent, TaskId, Value};
    use serde::{Deserialize, Serialize};

    use crate::api::Call;
    use crate::convert;
    use crate::vm::Outcome;

    /// What starting a task counts as, so that a loop which runs away sends few requests.
    const STEPS: usize = 50_000;

    #[derive(Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Options {
        method: Option<String>,
        query: BTreeMap<String, String>,
        headers: BTreeMap<String, String>,
        body: Option<String>,
        json: Value,
        timeout: Option<f32>,
        detached: bool,
    }

    #[derive(Default, Serialize)]
    struct Answer {
        event: Option<&'static str>,
        status: Option<u16>,
        text: Option<String>,
        json: Option<Value>,
        error: Option<String>,
    }

    pub fn fetch(call: &Call) -> Outcome {
        let (url, signal) = (call.text(1)?, call.text(2)?.to_owned());
        let options = call.read::<Option<Options>>(3)?.unwrap_or_default();
        let json = (options.json != Value::None).then(|| serde_json::to_string(&options.json));
        let json = json.transpose().or_else(|cause| call.error(format_args!("`json`: {cause}")))?;
        let usual = if json.is_some() || options.body.is_some() { "POST" } else { "GET" };
        let mut request = Request::new(options.method.as_deref().unwrap_or(usual), url);
        if json.is_some() {
            request = request.with_header("content-type", "application/json");
        }
        request =
            options.query.iter().fold(request, |all, (name, value)| all.with_query(name, value));
        request =
            options.headers.iter().fold(request, |all, (name, value)| all.with_header(name, value));
        request = options.timeout.into_iter().fold(request, Request::with_timeout);
        request = request.with_body(json.or(options.body).unwrap_or_default());
        start(call, |listener, cx| {
            let task = cx.tasks().fetch(request, move |answer, cx| {
                let answer = match answer {
                    Ok(response) => Answer {
                        status: Some(response.status()),
                        text: Some(response.text().into()),
                        json: response.json().ok(),
                        ..Answer::default()
                    },
                    Err(error) => Answer { error: Some(error.to_string()), ..Answer::default() },
                };
                let listener = if options.detached { cx.root() } else { listener };
                cx.send(listener, Signal::new(signal).with_payload(answer));
            });
            if options.detached {
                cx.tasks().detach(task);
            }
            task
        })
    }

    pub fn connect(call: &Call) -> Outcome {
        let (url, signal) = (call.text(1)?, call.text(2)?.to_owned());
        start(call, |listener, cx| {
            cx.tasks().connect(url, move |event, cx| {
                let mut answer = Answer::default();
                (answer.event, answer.text) = match event {
                    SocketEvent::Opened => (Some("Opened"), None),
                    SocketEvent::Received(Packet::Text(text)) => (Some("Received"), Some(text)),
                    SocketEvent::Closed { code, reason } => {
                        answer.status = Some(code);
                        (Some("Closed"), Some(reason))
                    }
                    SocketEvent::Failed(error) => {
                        answer.error = Some(error.to_string());
                        (Some("Failed"), None)
                    }
                    _ => return log::warn!("a script cannot take a socket's binary message"),
                };
                cx.send(listener, Signal::new(signal.clone()).with_payload(answer));
            })
        })
    }

    fn start(call: &Call, start: impl FnOnce(EntityId, &mut Context) -> TaskId) -> Outcome {
        call.memory().spend(STEPS)?;
        let place =
            call.get(0).table().and_then(|table| call.runtime.object_of(table)?.place.get());
        let listener = place.map_or_else(|| call.entity(0), |place| Ok(place.target))?;
        // A task belongs to whoever starts it, and another object may have called this one.
        let task = call.with_cx(|cx| match cx.try_get(listener) {
            _ if listener == cx.root() => Ok(cx.with_context(|cx| start(listener, cx))),
            Ok(_) if listener != cx.me() => Ok(cx.lend(listener, |_, cx| start(listener, cx))),
            _ => Ok(start(listener, cx)),
        })?;
        Ok(convert::to_lua(call.runtime, &Value::of(&task)?))
    }
}
