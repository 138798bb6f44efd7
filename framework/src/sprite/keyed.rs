use std::ops::{Deref, DerefMut};

use crate::scene::RenderKey;

/// What a sprite's `render` reads. It cannot be changed without getting a new key.
#[derive(Debug)]
pub(super) struct Keyed<T> {
    value: T,
    key: RenderKey,
}

impl<T> Keyed<T> {
    pub fn new(value: T) -> Self {
        Self { value, key: RenderKey::new() }
    }

    #[inline]
    pub fn key(&self) -> RenderKey {
        self.key
    }

    /// Keeps the key if the field has that value already, since games set many anew in every frame.
    #[inline]
    pub fn set<F: PartialEq>(&mut self, field: impl FnOnce(&mut T) -> &mut F, value: F) {
        let field = field(&mut self.value);
        if *field != value {
            (*field, self.key) = (value, RenderKey::new());
        }
    }
}

impl<T> Deref for Keyed<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Keyed<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.key = RenderKey::new();
        &mut self.value
    }
}
