//! Aseprite's own files: `parse` reads one, and `compose` flattens each frame with its layers' `blend` modes.
//!
//! The reader is ours because the crates panic on a damaged file, and bound nothing that one can ask for.

mod blend;
mod compose;
mod parse;

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{IVec2, UVec2};

use super::{Frame, Layout, Page, SliceKey, Tag};
use crate::assets::{Image, Reading, path};
use crate::error::{Error, ErrorKind, Result};

/// Of all frames together, and of all that the file unpacks to.
const MAX_PIXELS: u64 = 8_192 * 8_192;

type Palette = Vec<[u8; 4]>;

#[derive(Default)]
struct Drawing {
    size: UVec2,
    /// 4 for colour, 2 for grey and 1 for an index.
    pixel_bytes: usize,
    clear_index: u8,
    /// Whether a group is flattened by itself, and then blended.
    composes_groups: bool,
    layers: Vec<Layer>,
    frames: Vec<Moment>,
    tilesets: BTreeMap<u32, Tileset>,
    tags: Vec<Tag>,
    slices: Vec<(String, Vec<SliceKey>)>,
}

struct Layer {
    parent: Option<usize>,
    is_group: bool,
    /// So are its groups, and it is no reference.
    is_shown: bool,
    is_background: bool,
    mode: u16,
    opacity: u8,
    tileset: Option<u32>,
}

struct Moment {
    milliseconds: u16,
    palette: Rc<Palette>,
    cels: Vec<Cel>,
}

#[derive(Clone)]
struct Cel {
    layer: usize,
    /// How many layers it is moved up by.
    z: i16,
    corner: IVec2,
    opacity: u8,
    /// In pixels, or in tiles.
    size: UVec2,
    data: Rc<Vec<u8>>,
    /// For tiles: the bits of the number, and of the flips along x, y and the diagonal.
    masks: Option<[u32; 4]>,
}

struct Tileset {
    tile_size: UVec2,
    pixels: Vec<u8>,
}

/// What is wrong with a file.
enum Fault {
    Damaged(String),
    TooLarge,
}

pub(super) fn read(file: &Reading) -> Result<(Layout, Vec<Image>)> {
    let blame = |fault| match fault {
        Fault::Damaged(cause) => file.invalid(cause),
        Fault::TooLarge => {
            let cause = format!("its frames or its cels have more than {MAX_PIXELS} pixels in all");
            Error::new(ErrorKind::TooLarge, file.name(), cause)
        }
    };
    let drawing = parse::parse(file.bytes()).map_err(blame)?;
    let bitmaps = compose::all_frames(&drawing).map_err(blame)?;
    let images =
        Vec::from_iter(bitmaps.into_iter().map(|bitmap| Image::from_bitmap(file.name(), bitmap)));
    let (stem, size) = (path::split_extension(path::file_name(file.name())).0, drawing.size);
    let frames = drawing.frames.iter().enumerate().map(|(number, moment)| {
        let mut keys = drawing.slices.iter().filter_map(|(_, keys)| SliceKey::at(keys, number));
        Frame {
            // As Aseprite names them in an export.
            name: format!("{stem} {number}"),
            page: number,
            stored_size: size,
            size,
            pivot: keys.find_map(|key| Some((key.bounds.min + key.pivot?) / size.as_vec2())),
            milliseconds: Some(moment.milliseconds.into()),
            ..Frame::default()
        }
    });
    let (frames, pages) = (frames.collect(), images.iter().map(|_| Page::default()).collect());
    let Drawing { tags, slices, .. } = drawing;
    Ok((
        Layout { pages, frames, tags, slices, form: Some("aseprite"), ..Layout::default() },
        images,
    ))
}
