//! Keeps a back end's textures in step with the atlas.

use crate::draw::{Page, Slot};

/// Where a back end keeps its textures.
pub(super) trait TextureStore {
    type Texture;

    fn create(&mut self, page: &Page) -> Self::Texture;
    fn upload(&mut self, texture: &mut Self::Texture, slot: &Slot);
    fn delete(&mut self, texture: Self::Texture);
}

/// An empty one rebuilds every texture from the atlas, which is all that a lost context needs.
pub(super) struct PageCache<T> {
    /// By page number.
    copies: Vec<Option<PageCopy<T>>>,
}

struct PageCopy<T> {
    key: u64,
    last_serial: u64,
    texture: T,
}

impl<T> PageCache<T> {
    pub fn new() -> Self {
        Self { copies: Vec::new() }
    }

    pub fn sync(&mut self, pages: &[Option<Page>], store: &mut impl TextureStore<Texture = T>) {
        self.copies.resize_with(self.copies.len().max(pages.len()), || None);
        for (number, copy) in self.copies.iter_mut().enumerate() {
            let page = pages.get(number).and_then(Option::as_ref);
            if let Some(outdated) =
                copy.take_if(|copy| page.is_none_or(|page| page.key != copy.key))
            {
                store.delete(outdated.texture);
            }
            let Some(page) = page else { continue };
            let copy = copy.get_or_insert_with(|| PageCopy {
                key: page.key,
                last_serial: 0,
                texture: store.create(page),
            });
            for slot in page.slots_after(copy.last_serial) {
                store.upload(&mut copy.texture, slot);
                copy.last_serial = slot.serial;
            }
        }
    }

    pub fn get(&self, number: u16) -> &T {
        &self.copies[usize::from(number)]
            .as_ref()
            .expect("a batch only uses pages that exist")
            .texture
    }
}
