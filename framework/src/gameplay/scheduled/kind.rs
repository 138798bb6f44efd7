//! The fields of delays, repeaters and reactions. A signal is written as `signal` and `payload`, and any other event
//! as `event`.

use std::any::{Any, TypeId};

use super::{Delay, Reaction, Repeater};
use crate::inspect::{Arguments, FieldValue, Inspect, KindBuilder, fields};
use crate::scene::{Signal, Value};

/// A component that has an event to send.
trait Sender: 'static {
    type Event: FieldValue;

    fn event(&self) -> Option<&Self::Event>;

    fn set_event(&mut self, event: Self::Event);

    fn signal(&self) -> Signal {
        let signal = self.event().and_then(|event| <dyn Any>::downcast_ref(event));
        signal.cloned().unwrap_or(Signal::new(""))
    }

    fn set_signal(&mut self, name: String, payload: Value) {
        let mut signal = Signal::new(name);
        signal.payload = payload;
        as_event(signal).into_iter().for_each(|event| self.set_event(event));
    }
}

fn as_event<E: 'static>(signal: Signal) -> Option<E> {
    <dyn Any>::downcast_mut::<Option<E>>(&mut Some(signal))?.take()
}

fn is_signal<E: 'static>() -> bool {
    TypeId::of::<E>() == TypeId::of::<Signal>()
}

fn take_event<E: FieldValue>(arguments: &mut Arguments) -> Result<E, String> {
    if is_signal::<E>() {
        Ok(as_event(Signal::new(arguments.take::<String>("signal")?)).expect("it is a signal"))
    } else {
        arguments.take("event")
    }
}

fn with_event<T: Sender>(kind: KindBuilder<T>) -> KindBuilder<T> {
    if !is_signal::<T::Event>() {
        // By way of a value, since a delay's event need not be `Clone`.
        let get = |sender: &T| {
            sender.event().and_then(|event| Value::write(event).ok()).unwrap_or_default()
        };
        let set = |sender: &mut T, event: Value| {
            event.read().map(|event| sender.set_event(event)).map_err(|cause| cause.to_string())
        };
        return kind.param("event", get, set).doc("What it sends its owner.");
    }
    fields!(kind, |sender| {
        /// The name of the signal that it sends its owner.
        param signal: String => sender.signal().name().into(), sender.set_signal(signal, sender.signal().payload);
        /// What that carries.
        param payload: Value = Value::None => sender.signal().payload, sender.set_signal(sender.signal().name().into(), payload);
    })
}

fn check_seconds(seconds: f32) -> Result<(), String> {
    if seconds.is_nan() { Err("`seconds` is not a number".into()) } else { Ok(()) }
}

impl<E: FieldValue> Sender for Delay<E> {
    type Event = E;

    fn event(&self) -> Option<&E> {
        self.event.as_ref()
    }

    fn set_event(&mut self, event: E) {
        self.event = Some(event);
    }
}

impl<E: FieldValue> Inspect for Delay<E> {
    fn kind() -> KindBuilder<Self> {
        let kind = KindBuilder::new(|arguments| {
            Ok(Self::new(take_event(arguments)?, arguments.take("seconds")?))
        });
        fields!(with_event(kind), |delay| {
            /// How long it waits.
            param[positive()] seconds: f32 => delay.seconds;
        })
        .check(|delay| check_seconds(delay.seconds))
        .restarts()
        .component()
    }
}

impl<E: FieldValue> Sender for Repeater<E> {
    type Event = E;

    fn event(&self) -> Option<&E> {
        Some(&self.event)
    }

    fn set_event(&mut self, event: E) {
        self.event = event;
    }
}

impl<E: FieldValue + Clone> Inspect for Repeater<E> {
    fn kind() -> KindBuilder<Self> {
        let kind = KindBuilder::new(|arguments| {
            Ok(Self::new(take_event(arguments)?, arguments.take("seconds")?))
        });
        fields!(with_event(kind), |repeater| {
            /// The interval.
            param[positive()] seconds: f32 => repeater.seconds;
        })
        .check(|repeater| check_seconds(repeater.seconds))
        .restarts()
        .component()
    }
}

impl<Heard: 'static, Sent: FieldValue + Clone> Sender for Reaction<Heard, Sent> {
    type Event = Sent;

    fn event(&self) -> Option<&Sent> {
        Some(&self.event)
    }

    fn set_event(&mut self, event: Sent) {
        *self = Self::with_filter(self.only.take(), event);
    }
}

impl<Heard: 'static, Sent: FieldValue + Clone> Inspect for Reaction<Heard, Sent> {
    fn kind() -> KindBuilder<Self> {
        let mut kind = KindBuilder::new(|arguments| take_event(arguments).map(Self::new));
        if is_signal::<Heard>() {
            kind = fields!(kind, |reaction| {
                /// The name of the signal that it answers. With `None` it answers every one.
                param[required()] on: Option<String> => reaction.only.as_ref().and_then(|only| Signal::name_of(only)).map(Into::into),
                    *reaction = Self::with_filter(on.map(Signal::new).and_then(as_event), reaction.event.clone());
            });
        }
        with_event(kind).restarts().component()
    }
}
