//! Components that send their owner an event: later, again and again, or on hearing another.

#[cfg(feature = "prefab")]
mod kind;

use crate::scene::{Component, Context, Entity, Propagation, Scene, Signal, TimerId};

/// Sends its owner an event after a time, and detaches itself.
///
/// An entity can have one for each type of event, and one for each [`Signal`].
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let mayfly = scene.add(Sprite::new());
/// scene.attach(mayfly, Health::new(1.0));
/// scene.attach(mayfly, Delay::new(Kill::new(), 5.0));
/// scene.advance(5.0);
/// assert!(scene.component::<Health>(mayfly).unwrap().is_dead());
/// ```
#[derive(Clone, Debug)]
#[doc(alias("Timer", "postDelayed"))]
pub struct Delay<E> {
    /// `None` once it has been sent.
    event: Option<E>,
    seconds: f32,
    timer: Option<TimerId>,
}

impl<E: 'static> Delay<E> {
    /// One that waits so many seconds from when it is attached.
    pub fn new(event: E, seconds: f32) -> Self {
        Self { event: Some(event), seconds, timer: None }
    }

    /// The seconds until it sends, in the scene that its owner is in.
    pub fn seconds_left(&self, scene: &Scene) -> f32 {
        self.timer.and_then(|timer| scene.seconds_left(timer)).unwrap_or(self.seconds)
    }
}

impl<E: 'static> Component for Delay<E> {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.timer = Some(cx.after(self.seconds, |cx| {
            let event = cx.own_component::<Self>().and_then(|delay| delay.event.take());
            // First, so that a listener can attach the next one.
            cx.detach_self();
            event.into_iter().for_each(|event| cx.send(cx.me(), event));
        }));
    }

    fn variant(&self) -> &str {
        self.event.as_ref().and_then(|event| Signal::name_of(event)).unwrap_or_default()
    }
}

/// Sends its owner an event at a steady interval, however uneven the frames.
///
/// An entity can have one for each type of event, and one for each [`Signal`].
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let swimmer = scene.add(Sprite::new());
/// scene.attach(swimmer, Health::new(100.0));
/// scene.attach(swimmer, Repeater::new(Damage::new(1.0), 0.25));
/// scene.advance(2.0);
/// assert_eq!(scene.component::<Health>(swimmer).unwrap().current(), 92.0);
/// ```
#[derive(Clone, Debug)]
pub struct Repeater<E> {
    event: E,
    seconds: f32,
    timer: Option<TimerId>,
}

impl<E: Clone + 'static> Repeater<E> {
    /// One that first sends so many seconds after it is attached.
    pub fn new(event: E, seconds: f32) -> Self {
        Self { event, seconds, timer: None }
    }

    /// The seconds until it next sends, in the scene that its owner is in.
    pub fn seconds_left(&self, scene: &Scene) -> f32 {
        self.timer.and_then(|timer| scene.seconds_left(timer)).unwrap_or(self.seconds)
    }
}

impl<E: Clone + 'static> Component for Repeater<E> {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        let event = self.event.clone();
        self.timer = Some(cx.every(self.seconds, move |cx| cx.send(cx.me(), event.clone())));
    }

    fn variant(&self) -> &str {
        Signal::name_of(&self.event).unwrap_or_default()
    }
}

/// Sends its owner one event whenever it hears another, at priority 0.
///
/// An entity can have one for each pair of types or [`Signal`]s.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let bomb = scene.add(Sprite::new());
/// scene.attach(bomb, Health::new(50.0));
/// scene.attach(bomb, Reaction::<Damage, _>::new(Signal::new("trigger")));
/// scene.attach(bomb, Reaction::to_signal(Signal::new("trigger"), Kill::new()));
/// scene.send(bomb, Damage::new(1.0));
/// assert!(scene.component::<Health>(bomb).unwrap().is_dead());
/// ```
#[derive(Clone, Debug)]
pub struct Reaction<Heard, Sent> {
    /// Only ever a signal.
    only: Option<Heard>,
    event: Sent,
    variant: String,
}

impl<Heard: 'static, Sent: Clone + 'static> Reaction<Heard, Sent> {
    /// One that answers every event of the type `Heard`.
    pub fn new(event: Sent) -> Self {
        Self::with_filter(None, event)
    }

    fn with_filter(only: Option<Heard>, event: Sent) -> Self {
        let names =
            (only.as_ref().and_then(|event| Signal::name_of(event)), Signal::name_of(&event));
        Self { variant: format!("{names:?}"), only, event }
    }
}

impl<Sent: Clone + 'static> Reaction<Signal, Sent> {
    /// One that answers this signal alone.
    pub fn to_signal(signal: Signal, event: Sent) -> Self {
        Self::with_filter(Some(signal), event)
    }
}

impl<Heard: 'static, Sent: Clone + 'static> Component for Reaction<Heard, Sent> {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        let only = self.only.as_ref().and_then(|only| Signal::name_of(only)).map(String::from);
        let event = self.event.clone();
        cx.listen_to(cx.me(), 0, move |heard: &mut Heard, cx| {
            if only.is_none() || only.as_deref() == Signal::name_of(heard) {
                cx.send(cx.me(), event.clone());
            }
            Propagation::Continue
        });
    }

    fn variant(&self) -> &str {
        &self.variant
    }
}
