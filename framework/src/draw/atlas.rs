//! Packs images and glyphs into few textures as they are first drawn.
//!
//! Nothing is moved or dropped during a frame. Dropping anything between frames starts a new
//! `epoch`, and a recording from an older epoch is made again before it is used. So a frame that
//! takes the glyphs past their budget is drawn again, before any back end has seen it.

use std::sync::{Arc, Weak};

use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::page::{Content, Page};
use super::{BatchTexture, DrawList};
use crate::assets::{Bitmap, Image, ImageData, Region, Versions};
use crate::text::{Font, GlyphId};

/// Glyph textures are emptied when they have outgrown this.
const GLYPH_BUDGET_BYTES: usize = 12 << 20;
/// Bounds the entries of glyphs that take no texture space, such as those too small to have ink.
const GLYPH_BUDGET_ENTRIES: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Atlas {
    pages: Vec<Option<Page>>,
    images: FxHashMap<ImageKey, ImageEntry>,
    /// The whole image that was asked for last, which is usually the next as well.
    latest: Option<(u64, AtlasSlot)>,
    glyphs: FxHashMap<GlyphKey, Option<GlyphSlot>>,
    epoch: u32,
    /// Then all the glyphs that it holds are this frame's.
    frame_began_with_no_glyphs: bool,
    /// The next collection frees every glyph.
    should_evict_glyphs: bool,
    /// What a single frame turned out to need, if that is over the budget, so that a large need does
    /// not empty the glyphs every frame.
    large_need: GlyphDemand,
}

#[derive(Clone, Copy, Default)]
struct GlyphDemand {
    bytes: usize,
    pages_shown: usize,
}

#[derive(Clone, Copy)]
pub(super) struct AtlasSlot {
    pub page: u16,
    pub region: Region,
}

#[derive(Clone, Copy)]
pub(super) struct GlyphSlot {
    pub spot: AtlasSlot,
    /// From the pen's place to the glyph's top left, in whole pixels.
    pub offset: Vec2,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ImageKey {
    Whole(u64),
    /// Each frame of a sheet is shrunk alone, so that its neighbours cannot bleed into it.
    Mipmap(u64, Region, u32),
}

struct ImageEntry {
    spot: AtlasSlot,
    serial: u64,
    handles: Weak<Versions<ImageData>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GlyphKey {
    font: u64,
    glyph: GlyphId,
    size_bits: u32,
    spread_bits: u32,
}

impl Atlas {
    pub fn epoch(&self) -> u32 {
        self.epoch
    }

    pub fn pages(&self) -> &[Option<Page>] {
        &self.pages
    }

    pub fn bytes(&self, content: Content) -> usize {
        self.pages.iter().flatten().filter(|page| page.content == content).map(Page::bytes).sum()
    }

    /// Where a part of an image lies, halved `level` times.
    #[inline]
    pub fn image(&mut self, image: &Image, part: Region, level: u32) -> AtlasSlot {
        let ImageData { key, bitmap, .. } = image.data();
        if level == 0 {
            let whole = match self.latest {
                Some((latest, spot)) if latest == *key => spot,
                _ => {
                    let spot =
                        self.image_entry(ImageKey::Whole(*key), image, || Arc::clone(bitmap));
                    self.latest.insert((*key, spot)).1
                }
            };
            return AtlasSlot {
                page: whole.page,
                region: Region::new(whole.region.min + part.min, part.size()),
            };
        }
        self.image_entry(ImageKey::Mipmap(*key, part, level), image, || {
            Arc::new(bitmap.shrunk(part, (part.size() >> level).max(UVec2::ONE)))
        })
    }

    #[inline(never)]
    fn image_entry(
        &mut self,
        key: ImageKey,
        image: &Image,
        bitmap: impl FnOnce() -> Arc<Bitmap>,
    ) -> AtlasSlot {
        if let Some(entry) = self.images.get(&key) {
            return entry.spot;
        }
        let (spot, serial) = self.insert(&bitmap(), Content::Images);
        self.images.insert(key, ImageEntry { spot, serial, handles: Arc::downgrade(&image.0) });
        spot
    }

    pub fn glyph(
        &mut self,
        font: &Font,
        glyph: GlyphId,
        pixels_per_em: f32,
        spread: f32,
    ) -> Option<GlyphSlot> {
        let key = GlyphKey {
            font: font.key(),
            glyph,
            size_bits: pixels_per_em.to_bits(),
            spread_bits: spread.to_bits(),
        };
        if let Some(known) = self.glyphs.get(&key) {
            return *known;
        }
        if self.is_over_glyph_budget() {
            return None;
        }
        let placed = font.rasterize(glyph, pixels_per_em, spread).map(|image| GlyphSlot {
            spot: self.insert(&Arc::new(image.bitmap), Content::Glyphs).0,
            offset: image.offset,
        });
        self.glyphs.insert(key, placed);
        placed
    }

    fn is_over_glyph_budget(&self) -> bool {
        !self.frame_began_with_no_glyphs
            && self.bytes(Content::Glyphs) > GLYPH_BUDGET_BYTES.max(self.large_need.bytes)
    }

    #[cold]
    fn insert(&mut self, bitmap: &Arc<Bitmap>, content: Content) -> (AtlasSlot, u64) {
        let insert_on = |number: usize, page: &mut Option<Page>| {
            let slot = page.as_mut().filter(|page| page.content == content)?.insert(bitmap)?;
            let page = u16::try_from(number).expect("65,536 pages do not fit in any GPU's memory");
            Some((AtlasSlot { page, region: slot.inner() }, slot.serial))
        };
        let mut pages = self.pages.iter_mut().enumerate();
        if let Some(found) = pages.find_map(|(number, page)| insert_on(number, page)) {
            return found;
        }
        let vacant = self.pages.iter().position(Option::is_none).unwrap_or(self.pages.len());
        if vacant == self.pages.len() {
            self.pages.push(None);
        }
        self.pages[vacant] = Some(Page::for_bitmap(bitmap, content));
        insert_on(vacant, &mut self.pages[vacant]).expect("the page was made for this bitmap")
    }

    /// Frees images that have no handle left, and glyphs that are over budget. Called between
    /// frames. Returns the places that are no longer theirs.
    pub fn collect_garbage(&mut self) -> Vec<AtlasSlot> {
        let mut freed = Vec::new();
        self.free_unused_images(&mut freed);
        self.free_excess_glyphs(&mut freed);
        if !freed.is_empty() {
            self.epoch = self.epoch.wrapping_add(1);
        }
        freed
    }

    /// Has the next collection free every glyph.
    pub fn note_low_memory(&mut self) {
        self.should_evict_glyphs = true;
    }

    fn free_unused_images(&mut self, freed: &mut Vec<AtlasSlot>) {
        self.images.retain(|(ImageKey::Whole(key) | ImageKey::Mipmap(key, ..)), entry| {
            // A reloaded image has a new key.
            let in_use = entry.handles.upgrade().is_some_and(|image| image.latest().key == *key);
            if !in_use {
                freed.push(entry.spot);
                self.pages[usize::from(entry.spot.page)].take_if(|page| {
                    page.remove(entry.serial);
                    page.is_empty()
                });
            }
            in_use
        });
    }

    fn free_excess_glyphs(&mut self, freed: &mut Vec<AtlasSlot>) {
        if std::mem::take(&mut self.should_evict_glyphs) || self.glyphs.len() > GLYPH_BUDGET_ENTRIES
        {
            self.glyphs.clear();
            self.large_need = GlyphDemand::default();
            for (page, place) in (0..).zip(&mut self.pages) {
                let emptied = place.take_if(|old| old.content == Content::Glyphs);
                freed.extend(
                    emptied
                        .map(|old| AtlasSlot { page, region: Region::new(UVec2::ZERO, old.size) }),
                );
            }
        }
        self.frame_began_with_no_glyphs = self.glyphs.is_empty();
    }
}

impl DrawList {
    /// Ends a frame, and returns whether it stands. If not, the glyphs of earlier frames were in its
    /// way, and are gone when it is drawn again.
    pub(crate) fn finish(&mut self) -> bool {
        let bytes = self.atlas.bytes(Content::Glyphs);
        if bytes <= GLYPH_BUDGET_BYTES {
            return true;
        }
        let (pages_shown, atlas) = (self.glyph_pages_shown(), &mut self.atlas);
        if atlas.frame_began_with_no_glyphs {
            atlas.large_need = GlyphDemand { bytes, pages_shown };
        }
        atlas.should_evict_glyphs =
            atlas.is_over_glyph_budget() || pages_shown < atlas.large_need.pages_shown;
        !atlas.should_evict_glyphs
    }

    fn glyph_pages_shown(&self) -> usize {
        let mut is_shown = vec![false; self.pages().len()];
        for source in self
            .batches
            .iter()
            .map(|batch| batch.source)
            .chain(self.offscreen.iter().map(|batch| batch.source))
        {
            if let BatchTexture::Page(number) = source {
                is_shown[usize::from(number)] = true;
            }
        }
        let shown = self
            .pages()
            .iter()
            .zip(is_shown)
            .filter_map(|(page, is_shown)| page.as_ref().filter(|_| is_shown));
        shown.filter(|page| page.content == Content::Glyphs).count()
    }
}
