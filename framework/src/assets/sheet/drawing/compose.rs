//! Flattens a frame's cels into one picture.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2};

use super::blend::blend;
use super::{Cel, Drawing, Fault, MAX_PIXELS, Moment, Tileset};
use crate::assets::{Bitmap, Region};
use crate::color::multiply_bytes;

/// Of all cels and groups in all frames, since a short file can link to a large cel many times over.
const MAX_BLENDED: u64 = 16 * MAX_PIXELS;

/// What is drawn into one picture, by its order: the layer with the cel's z, and then that z. A group has no cel.
type Stack<'a> = BTreeMap<(i64, i16), (usize, Option<&'a Cel>)>;

struct Composer<'a> {
    drawing: &'a Drawing,
    moment: &'a Moment,
    /// By the group that is flattened by itself, if any.
    stacks: BTreeMap<Option<usize>, Stack<'a>>,
}

pub(super) fn all_frames(drawing: &Drawing) -> Result<Vec<Bitmap>, Fault> {
    let (mut blended, whole) = (0, u64::from(drawing.size.element_product()));
    for moment in &drawing.frames {
        let composer = Composer::new(drawing, moment);
        blended += whole * composer.stacks.len() as u64;
        for cel in &moment.cels {
            blended += u64::from(composer.area_of(cel)?.size().element_product());
        }
        if blended > MAX_BLENDED {
            return Err(Fault::TooLarge);
        }
    }
    drawing.frames.iter().map(|moment| Composer::new(drawing, moment).flatten(None)).collect()
}

impl<'a> Composer<'a> {
    fn new(drawing: &'a Drawing, moment: &'a Moment) -> Self {
        let mut stacks = BTreeMap::<_, Stack>::new();
        let group_of = |layer: usize| {
            let parent = drawing.layers[layer].parent;
            parent.filter(|parent| drawing.composes_groups && drawing.layers[*parent].is_group)
        };
        for cel in &moment.cels {
            let order = (cel.layer as i64 + i64::from(cel.z), cel.z);
            stacks.entry(group_of(cel.layer)).or_default().insert(order, (cel.layer, Some(cel)));
            for group in std::iter::successors(group_of(cel.layer), |group| group_of(*group)) {
                stacks.entry(group_of(group)).or_default().insert((group as i64, 0), (group, None));
            }
        }
        Self { drawing, moment, stacks }
    }

    fn flatten(&self, group: Option<usize>) -> Result<Bitmap, Fault> {
        let size = self.drawing.size;
        let mut picture = Bitmap::from_fn(size, |_| [0; 4]);
        for &(number, cel) in self.stacks.get(&group).into_iter().flat_map(Stack::values) {
            let layer = &self.drawing.layers[number];
            let Some(cel) = cel else {
                let pairs = picture.pixels.iter_mut().zip(self.flatten(Some(number))?.pixels);
                pairs.for_each(|(under, over)| {
                    *under = blend(layer.mode, *under, over, layer.opacity)
                });
                continue;
            };
            let (opacity, tileset) =
                (multiply_bytes(layer.opacity, cel.opacity), self.tileset_of(cel)?);
            for point in self.area_of(cel)?.points() {
                let over = self.pixel(cel, tileset, (point.as_ivec2() - cel.corner).as_uvec2());
                let under = &mut picture.pixels[(point.y * size.x + point.x) as usize];
                over.into_iter().for_each(|over| *under = blend(layer.mode, *under, over, opacity));
            }
        }
        Ok(picture)
    }

    fn tileset_of(&self, cel: &Cel) -> Result<Option<&'a Tileset>, Fault> {
        let id = self.drawing.layers[cel.layer].tileset;
        let find = || id.and_then(|id| self.drawing.tilesets.get(&id));
        let missing = || Fault::Damaged("a layer of tiles has no tileset".into());
        cel.masks.map(|_| find().ok_or_else(missing)).transpose()
    }

    /// What it covers of the picture.
    fn area_of(&self, cel: &Cel) -> Result<Region, Fault> {
        let size = cel.size * self.tileset_of(cel)?.map_or(UVec2::ONE, |tileset| tileset.tile_size);
        let within = |point: IVec2| point.max(IVec2::ZERO).as_uvec2().min(self.drawing.size);
        Ok(Region {
            min: within(cel.corner),
            max: within(cel.corner.saturating_add_unsigned(size)),
        })
    }

    /// `None` where nothing is drawn.
    fn pixel(&self, cel: &Cel, tileset: Option<&Tileset>, point: UVec2) -> Option<[u8; 4]> {
        let (data, place) = match tileset.zip(cel.masks) {
            None => (&**cel.data, (point.y * cel.size.x + point.x) as usize),
            Some((Tileset { tile_size: size, pixels }, [number, across, down, diagonal])) => {
                let (cell, mut point) = (point / size, point % size);
                let tile = cel.data.as_chunks().0[(cell.y * cel.size.x + cell.x) as usize];
                let has = |bits: u32| u32::from_le_bytes(tile) & bits;
                point.x = if has(across) == 0 { point.x } else { size.x - 1 - point.x };
                point.y = if has(down) == 0 { point.y } else { size.y - 1 - point.y };
                point = if has(diagonal) == 0 { point } else { UVec2::new(point.y, point.x) };
                let row = u64::from(has(number)) * u64::from(size.y) + u64::from(point.y);
                let place = usize::try_from(row * u64::from(size.x) + u64::from(point.x)).ok();
                (&**pixels, place.filter(|_| point.cmplt(*size).all())?)
            }
        };
        match *data.chunks_exact(self.drawing.pixel_bytes).nth(place)? {
            [r, g, b, a] => Some([r, g, b, a]).filter(|_| a > 0),
            [grey, a] => Some([grey, grey, grey, a]).filter(|_| a > 0),
            [index]
                if index != self.drawing.clear_index
                    || self.drawing.layers[cel.layer].is_background =>
            {
                Some(self.moment.palette[usize::from(index)])
            }
            _ => None,
        }
    }
}
