//! Plain values that a scene or a stage keeps, one of each type.

use std::any::{Any, type_name};

use super::Scene;
use super::entity::short_name;
use super::origin::Origin;

#[derive(Default)]
pub(super) struct Resources(Vec<Slot>);

#[cfg_attr(not(feature = "prefab"), expect(dead_code))]
struct Slot {
    value: Box<dyn Any>,
    type_name: fn() -> &'static str,
    origin: Origin,
}

impl Resources {
    pub fn set<T: 'static>(&mut self, value: T, origin: Origin) {
        match self.get_mut() {
            Some(old) => *old = value,
            None => self.0.push(Slot { value: Box::new(value), type_name: type_name::<T>, origin }),
        }
    }

    pub fn get<T: 'static>(&self) -> Option<&T> {
        self.0.iter().find_map(|slot| slot.value.downcast_ref())
    }

    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.0.iter_mut().find_map(|slot| slot.value.downcast_mut())
    }
}

/// # Resources
/// A resource is state that has no hooks and belongs to no one entity, such as a level's gold. It ends with
/// the scene. What all screens need is [shared](crate::Context::shared) instead.
impl Scene {
    /// Keeps a value for as long as the scene lasts, in place of any earlier one of its type.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// struct Gold(u32);
    ///
    /// let mut scene = Scene::new();
    /// scene.set_resource(Gold(100));
    /// scene.resource_mut::<Gold>().0 -= 30;
    /// assert_eq!(scene.resource::<Gold>().0, 70);
    /// ```
    pub fn set_resource<T: 'static>(&mut self, value: T) {
        self.resources.set(value, self.origins.current());
    }

    /// The scene's one value of type `T`.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn resource<T: 'static>(&self) -> &T {
        let Some(value) = self.resources.get() else { missing(type_name::<T>()) };
        value
    }

    /// Like [`resource`](Self::resource), to change.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn resource_mut<T: 'static>(&mut self) -> &mut T {
        let Some(value) = self.resources.get_mut() else { missing(type_name::<T>()) };
        value
    }

    /// Like [`resource`](Self::resource), for a value that the scene may not have.
    pub fn try_resource<T: 'static>(&self) -> Option<&T> {
        self.resources.get()
    }

    /// Like [`try_resource`](Self::try_resource), to change.
    pub fn try_resource_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.resources.get_mut()
    }
}

#[track_caller]
fn missing(type_name: &str) -> ! {
    panic!("the scene has no `{}`; give it one with `set_resource`", short_name(type_name))
}

/// `is_shared` picks the stage's in place of the scene's.
#[cfg(feature = "prefab")]
impl Scene {
    pub(crate) fn listed_resources(
        &self,
        is_shared: bool,
    ) -> impl Iterator<Item = super::Listed<'_>> {
        let all = if is_shared { &self.host.shared } else { &self.resources };
        all.0.iter().map(|Slot { value, type_name, origin }| super::Listed {
            serial: 0,
            origin: *origin,
            type_id: (**value).type_id(),
            type_name: type_name(),
            variant: "",
            object: Some(&**value),
        })
    }

    pub(crate) fn resource_by_type(
        &mut self,
        is_shared: bool,
        type_id: std::any::TypeId,
    ) -> Option<&mut dyn Any> {
        let all = if is_shared { &mut self.host.shared } else { &mut self.resources };
        all.0.iter_mut().map(|slot| &mut *slot.value).find(|value| (**value).type_id() == type_id)
    }

    pub(crate) fn remove_resource(&mut self, type_id: std::any::TypeId) {
        self.resources.0.retain(|slot| (*slot.value).type_id() != type_id);
    }
}
