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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    struct BytesUploaded(u32);

    impl TextureStore for BytesUploaded {
        type Texture = ();

        fn create(&mut self, _: &Page) {}

        fn upload(&mut self, (): &mut (), slot: &Slot) {
            self.0 += 4 * slot.region.size().element_product();
        }

        fn delete(&mut self, (): ()) {}
    }

    #[test]
    fn an_image_is_uploaded_once_and_without_the_rest_of_its_page() {
        let mut stage = crate::Stage::from(App::new("Uploads", |cx: &mut Context| {
            let add = |side, cx: &mut Context| {
                let sprite = ImageSprite::new(Image::from_fn(side, side, |_, _| Color::WHITE));
                cx.add(sprite.with_animation(Tween::rotate_by(1.0, 1.0).forever()));
            };
            add(16, cx);
            cx.after(0.25, move |cx| add(30, cx));
        }));
        let mut cache = PageCache::new();
        let uploads = [(); 5].map(|()| {
            let mut uploaded = BytesUploaded(0);
            stage.advance(0.1);
            cache.sync(stage.draw().pages(), &mut uploaded);
            uploaded.0
        });
        // Each has a texel of padding all round.
        assert_eq!(uploads, [4 * 18 * 18, 0, 4 * 32 * 32, 0, 0]);
    }
}
