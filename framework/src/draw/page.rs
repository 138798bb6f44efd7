//! One texture of an atlas, described so that any back end can build it at any time.

use std::sync::Arc;

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};

use crate::assets::{Bitmap, Region, unique_key};
use crate::color::multiply_bytes;

/// Copies of a bitmap's edge around it, which absorb a GPU's rounding when it samples there.
const PADDING: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Images,
    Glyphs,
}

pub(crate) struct Page {
    /// Changes whenever the page is a new texture.
    pub key: u64,
    pub size: UVec2,
    pub(super) content: Content,
    /// `None` for a page that one large bitmap fills.
    packer: Option<AtlasAllocator>,
    /// In order of `serial`.
    slots: Vec<Slot>,
    last_serial: u64,
}

/// A bitmap on a page.
pub(crate) struct Slot {
    pub serial: u64,
    /// Its place, padding included.
    pub region: Region,
    bitmap: Arc<Bitmap>,
    allocation: Option<AllocId>,
}

impl Page {
    /// A page with room for `bitmap`: a shared one, unless the bitmap would take up much of that.
    pub(super) fn for_bitmap(bitmap: &Bitmap, content: Content) -> Self {
        let side = content.page_side();
        let shared = content.shares_page(bitmap);
        Self {
            key: unique_key(),
            size: if shared { UVec2::splat(side) } else { bitmap.size },
            content,
            packer: shared.then(|| AtlasAllocator::new(size2(side as i32, side as i32))),
            slots: Vec::new(),
            last_serial: 0,
        }
    }

    pub(super) fn insert(&mut self, bitmap: &Arc<Bitmap>) -> Option<&Slot> {
        let (region, allocation) = match &mut self.packer {
            Some(packer) if self.content.shares_page(bitmap) => {
                let size = bitmap.size + 2 * PADDING;
                let allocation = packer.allocate(size2(size.x as i32, size.y as i32))?;
                let corner = allocation.rectangle.min;
                (Region::new(uvec2(corner.x as u32, corner.y as u32), size), Some(allocation.id))
            }
            None if self.slots.is_empty() => (Region::new(UVec2::ZERO, self.size), None),
            _ => return None,
        };
        self.last_serial += 1;
        self.slots.push(Slot {
            serial: self.last_serial,
            region,
            bitmap: Arc::clone(bitmap),
            allocation,
        });
        self.slots.last()
    }

    pub(super) fn remove(&mut self, serial: u64) {
        if let Ok(position) = self.slots.binary_search_by_key(&serial, |slot| slot.serial)
            && let Some(allocation) = self.slots.remove(position).allocation
            && let Some(packer) = &mut self.packer
        {
            packer.deallocate(allocation);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub(super) fn bytes(&self) -> usize {
        self.size.element_product() as usize * 4
    }

    /// Those of a part of one bitmap, row by row.
    pub(super) fn alphas(&self, part: Region) -> Option<impl Iterator<Item = u8>> {
        let holds =
            |inner: Region| inner.min.cmple(part.min).all() && part.max.cmple(inner.max).all();
        let slot = self.slots.iter().find(|slot| holds(slot.inner()))?;
        let corner = slot.inner().min;
        Some(part.points().map(move |texel| slot.bitmap.at(texel - corner)[3]))
    }

    /// The slots that were added after the one with this serial.
    pub fn slots_after(&self, serial: u64) -> &[Slot] {
        &self.slots[self.slots.partition_point(|slot| slot.serial <= serial)..]
    }
}

impl Content {
    /// 2,048 is the largest side that every GLES 3 and WebGL 2 device must support.
    fn page_side(self) -> u32 {
        match self {
            Self::Images => 2_048,
            Self::Glyphs => 1_024,
        }
    }

    fn shares_page(self, bitmap: &Bitmap) -> bool {
        let padded = bitmap.size + 2 * PADDING;
        let side = self.page_side();
        padded.max_element() <= side && padded.element_product() <= side * side / 2
    }
}

impl Slot {
    /// Where the bitmap itself lies.
    pub(super) fn inner(&self) -> Region {
        let padding = (self.region.size() - self.bitmap.size) / 2;
        Region::new(self.region.min + padding, self.bitmap.size)
    }

    /// The premultiplied texels of `region`.
    pub fn texels(&self) -> Vec<[u8; 4]> {
        let inner = self.inner();
        let padded = Bitmap::from_fn(self.region.size(), |point| {
            let nearest = (self.region.min + point).clamp(inner.min, inner.max - 1);
            premultiply(self.bitmap.at(nearest - inner.min))
        });
        padded.pixels
    }

    /// The premultiplied texels of the bitmap, averaged down for a GPU that cannot hold it whole.
    pub fn shrunk_texels(&self, size: UVec2) -> Vec<[u8; 4]> {
        let whole = Region::new(UVec2::ZERO, self.bitmap.size);
        self.bitmap.shrunk(whole, size).pixels.into_iter().map(premultiply).collect()
    }
}

fn premultiply([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    [multiply_bytes(r, a), multiply_bytes(g, a), multiply_bytes(b, a), a]
}
