//! Plain values that a scene or a stage keeps, one of each type.

use std::any::{Any, type_name};

use super::Scene;
use super::entity::short_name;

#[derive(Default)]
pub(super) struct Resources(Vec<Box<dyn Any>>);

impl Resources {
    pub fn set<T: 'static>(&mut self, value: T) {
        self.0.retain(|old| !old.is::<T>());
        self.0.push(Box::new(value));
    }

    pub fn get<T: 'static>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| value.downcast_ref())
    }

    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.0.iter_mut().find_map(|value| value.downcast_mut())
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
        self.resources.set(value);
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
