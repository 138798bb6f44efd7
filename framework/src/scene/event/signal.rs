use std::borrow::Cow;

/// An event that is only a name, which a data file can give. A listener hears every signal, and
/// picks its own.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let frog = scene.add(Sprite::new());
/// scene.listen_to(frog, 0, |signal: &mut Signal, cx| {
///     if signal.name() == "vanish" {
///         cx.remove(cx.me());
///     }
///     Propagation::Continue
/// });
/// scene.send(frog, Signal::new("vanish"));
/// assert!(!scene.contains(frog));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias("emit"))]
pub struct Signal(Cow<'static, str>);

impl Signal {
    /// A signal of this name.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into())
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0
    }

    /// The name of an event that is a signal.
    pub(crate) fn name_of(event: &dyn std::any::Any) -> Option<&str> {
        event.downcast_ref().map(Self::name)
    }
}
