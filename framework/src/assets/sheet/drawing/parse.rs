//! The file's frames and chunks, as Aseprite's specification has them. A chunk of another type is passed over.

use std::io::Read;
use std::rc::Rc;

use flate2::read::ZlibDecoder;
use glam::{IVec2, UVec2, Vec2};

use super::{Cel, Drawing, Fault, Layer, MAX_PIXELS, Moment, Palette, Tileset};
use crate::assets::sheet::clips::Direction;
use crate::assets::sheet::{MAX_FRAME_SIDE, SliceKey, Tag};
use crate::geometry::Rect;

const HEADER_BYTES: usize = 128;
const FRAME_MARK: u16 = 0xf1fa;
const MAX_DEPTH: usize = 64;
const MAX_SLICES: usize = 4_096;

type Parsed<T> = Result<T, Fault>;

/// What is left to read. All numbers are little-endian.
struct Bytes<'a>(&'a [u8]);

struct Parser {
    drawing: Drawing,
    has_layer_opacity: bool,
    palette: Rc<Palette>,
    /// The old chunks are then only there for old programs.
    has_new_palette: bool,
    /// The groups that the last layer is in, and that layer.
    open_layers: Vec<usize>,
    bytes_left: u64,
}

fn damaged<T>(cause: impl Into<String>) -> Parsed<T> {
    Err(Fault::Damaged(cause.into()))
}

pub(super) fn parse(file: &[u8]) -> Parsed<Drawing> {
    let mut file = Bytes(file);
    let mut header = Bytes(file.take(HEADER_BYTES)?);
    let (count, size) = (header.skip(6)?.word()?, header.size()?);
    let (depth, flags) = (header.word()?, header.dword()?);
    let clear_index = header.skip(10)?.byte()?;
    if ![8, 16, 32].contains(&depth) || count == 0 || size.min_element() == 0 {
        return damaged("the header is damaged");
    }
    if size.max_element() > MAX_FRAME_SIDE
        || u64::from(count) * u64::from(size.element_product()) > MAX_PIXELS
    {
        return Err(Fault::TooLarge);
    }
    let (pixel_bytes, composes_groups) = (usize::from(depth / 8), flags & 2 != 0);
    let mut parser = Parser {
        drawing: Drawing { size, pixel_bytes, clear_index, composes_groups, ..Drawing::default() },
        has_layer_opacity: flags & 1 != 0,
        palette: Rc::new(vec![[0, 0, 0, 255]; 256]),
        has_new_palette: false,
        open_layers: Vec::new(),
        bytes_left: 4 * MAX_PIXELS,
    };
    for number in 1..=count {
        parser.frame(&mut file).map_err(|fault| match fault {
            Fault::Damaged(cause) => Fault::Damaged(format!("frame {number}: {cause}")),
            other => other,
        })?;
    }
    Ok(parser.drawing)
}

impl Parser {
    fn frame(&mut self, file: &mut Bytes) -> Parsed<()> {
        let mut frame = file.block()?;
        if frame.word()? != FRAME_MARK {
            return damaged("it does not begin as a frame does");
        }
        let (old_count, milliseconds, count) =
            (frame.word()?, frame.word()?, frame.skip(2)?.dword()?);
        let mut cels = Vec::new();
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = frame.block()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => self.old_palette(chunk, |level| level)?,
                0x0011 if !self.has_new_palette => {
                    self.old_palette(chunk, |level| level << 2 | level >> 4)?
                }
                0x2004 => self.layer(chunk)?,
                0x2005 => cels.extend(self.cel(chunk)?),
                0x2018 => self.tags(chunk)?,
                0x2019 => self.palette(chunk)?,
                0x2022 => self.slice(chunk)?,
                0x2023 => self.tileset(chunk)?,
                _ => {}
            }
        }
        cels.sort_by_key(|cel: &Cel| cel.layer);
        self.drawing.frames.push(Moment { milliseconds, palette: Rc::clone(&self.palette), cels });
        Ok(())
    }

    fn layer(&mut self, mut chunk: Bytes) -> Parsed<()> {
        let (flags, kind, level) = (chunk.word()?, chunk.word()?, usize::from(chunk.word()?));
        let (mode, opacity) = (chunk.skip(4)?.word()?, chunk.byte()?);
        let name = chunk.skip(3)?.text()?;
        if level > self.open_layers.len().min(MAX_DEPTH) {
            return damaged(format!("the layer {name:?} is in no group, or over {MAX_DEPTH} deep"));
        }
        if mode > super::blend::LAST_MODE {
            return damaged(format!("the layer {name:?} has a blend mode that is not known"));
        }
        let layers = &mut self.drawing.layers;
        self.open_layers.truncate(level);
        let parent = self.open_layers.last().copied();
        self.open_layers.push(layers.len());
        let (is_visible, is_background, is_reference) =
            (flags & 1 != 0, flags & 8 != 0, flags & 64 != 0);
        layers.push(Layer {
            parent,
            is_group: kind == 1,
            is_shown: is_visible
                && !is_reference
                && parent.is_none_or(|group| layers[group].is_shown),
            is_background,
            mode,
            opacity: if self.has_layer_opacity { opacity } else { 255 },
            tileset: (kind == 2).then(|| chunk.dword()).transpose()?,
        });
        Ok(())
    }

    /// `None` for one that is not shown, and so is not unpacked.
    fn cel(&mut self, mut chunk: Bytes) -> Parsed<Option<Cel>> {
        let (layer, corner) =
            (usize::from(chunk.word()?), IVec2::new(chunk.short()?.into(), chunk.short()?.into()));
        let (opacity, kind, z) = (chunk.byte()?, chunk.word()?, chunk.short()?);
        match self.drawing.layers.get(layer) {
            None => return damaged("a cel is on a layer that is not there"),
            Some(layer) if !layer.is_shown => return Ok(None),
            Some(_) => chunk.skip(5)?,
        };
        if kind == 1 {
            let cels = self
                .drawing
                .frames
                .get(usize::from(chunk.word()?))
                .map_or(&[][..], |frame| &frame.cels);
            return match cels.binary_search_by_key(&layer, |cel| cel.layer) {
                Ok(place) => Ok(Some(Cel { z, corner, opacity, ..cels[place].clone() })),
                Err(_) => damaged("a cel is linked to one that is not there"),
            };
        }
        let (size, pixel_bytes) = (chunk.size()?, self.drawing.pixel_bytes as u64);
        let (data, masks) = match kind {
            0 => (
                chunk.take(self.claim(u64::from(size.element_product()) * pixel_bytes)?)?.to_vec(),
                None,
            ),
            2 => (self.unpack(&chunk, u64::from(size.element_product()) * pixel_bytes)?, None),
            3 if chunk.word()? == 32 => {
                let masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?];
                (self.unpack(chunk.skip(10)?, u64::from(size.element_product()) * 4)?, Some(masks))
            }
            _ => return damaged("a cel is of a type that is not known"),
        };
        Ok(Some(Cel { layer, z, corner, opacity, size, data: data.into(), masks }))
    }

    fn tileset(&mut self, mut chunk: Bytes) -> Parsed<()> {
        let (id, flags, count, tile_size) =
            (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.size()?);
        let name = chunk.skip(16)?.text()?;
        if flags & 2 == 0 {
            return damaged(format!("the tileset {name:?} is in another file"));
        }
        let length = u64::from(tile_size.element_product())
            .saturating_mul(u64::from(count) * self.drawing.pixel_bytes as u64);
        let pixels = self.unpack(chunk.skip(if flags & 1 == 0 { 4 } else { 12 })?, length)?;
        self.drawing.tilesets.insert(id, Tileset { tile_size, pixels });
        Ok(())
    }

    fn tags(&mut self, mut chunk: Bytes) -> Parsed<()> {
        let count = chunk.word()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let (from, to) = (chunk.word()?.into(), usize::from(chunk.word()?));
            let direction = match chunk.byte()? {
                1 => Direction::Reverse,
                2 => Direction::Pingpong,
                3 => Direction::PingpongReverse,
                _ => Direction::Forward,
            };
            let repeat = Some(chunk.word()?.into()).filter(|times| *times > 0);
            self.drawing.tags.push(Tag {
                name: chunk.skip(10)?.text()?,
                from,
                to,
                direction,
                repeat,
            });
        }
        Ok(())
    }

    fn slice(&mut self, mut chunk: Bytes) -> Parsed<()> {
        let (count, flags, name) = (chunk.dword()?, chunk.dword()?, chunk.skip(4)?.text()?);
        if self.drawing.slices.len() == MAX_SLICES {
            return damaged(format!("there are more than {MAX_SLICES} slices"));
        }
        let mut keys = Vec::new();
        for _ in 0..count {
            keys.push(SliceKey {
                frame: chunk.dword()? as usize,
                bounds: chunk.rect()?,
                center: (flags & 1 != 0).then(|| chunk.rect()).transpose()?,
                pivot: (flags & 2 != 0).then(|| chunk.point()).transpose()?,
            });
        }
        keys.sort_by_key(|key| key.frame);
        self.drawing.slices.push((name, keys));
        Ok(())
    }

    fn palette(&mut self, mut chunk: Bytes) -> Parsed<()> {
        let (first, last) = (chunk.skip(4)?.dword()?, chunk.dword()?);
        chunk.skip(8)?;
        self.has_new_palette = true;
        // A pixel's index is one byte.
        for index in first..=last.min(255) {
            let has_name = chunk.word()? & 1 != 0;
            Rc::make_mut(&mut self.palette)[index as usize] = chunk.array()?;
            has_name.then(|| chunk.text()).transpose()?;
        }
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Bytes, widen: fn(u8) -> u8) -> Parsed<()> {
        let mut index = 0_u8;
        for _ in 0..chunk.word()? {
            index = index.wrapping_add(chunk.byte()?);
            // A count of 0 stands for 256.
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [r, g, b] = chunk.array()?.map(widen);
                Rc::make_mut(&mut self.palette)[usize::from(index)] = [r, g, b, 255];
                index = index.wrapping_add(1);
            }
        }
        Ok(())
    }

    /// Before any memory is taken.
    fn claim(&mut self, length: u64) -> Parsed<usize> {
        self.bytes_left = self.bytes_left.checked_sub(length).ok_or(Fault::TooLarge)?;
        Ok(length as usize)
    }

    fn unpack(&mut self, packed: &Bytes, length: u64) -> Parsed<Vec<u8>> {
        let (wanted, mut data) = (self.claim(length)?, Vec::new());
        match ZlibDecoder::new(packed.0).take(length).read_to_end(&mut data) {
            Ok(found) if found == wanted => Ok(data),
            _ => damaged("its pixels are damaged"),
        }
    }
}

impl<'a> Bytes<'a> {
    fn take(&mut self, length: usize) -> Parsed<&'a [u8]> {
        self.0.split_off(..length).map_or_else(|| damaged("the file is cut off or damaged"), Ok)
    }

    fn skip(&mut self, length: usize) -> Parsed<&mut Self> {
        self.take(length).map(|_| self)
    }

    fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        Ok(self.take(N)?.try_into().expect("so many were taken"))
    }

    /// It begins with its own length.
    fn block(&mut self) -> Parsed<Self> {
        let length = self.dword()?.wrapping_sub(4);
        self.take(length as usize).map(Bytes)
    }

    fn byte(&mut self) -> Parsed<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Parsed<u16> {
        self.array().map(u16::from_le_bytes)
    }

    fn short(&mut self) -> Parsed<i16> {
        self.array().map(i16::from_le_bytes)
    }

    fn dword(&mut self) -> Parsed<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn size(&mut self) -> Parsed<UVec2> {
        Ok(UVec2::new(self.word()?.into(), self.word()?.into()))
    }

    fn point(&mut self) -> Parsed<Vec2> {
        Ok(IVec2::new(self.dword()?.cast_signed(), self.dword()?.cast_signed()).as_vec2())
    }

    fn rect(&mut self) -> Parsed<Rect> {
        let min = self.point()?;
        Ok(Rect { min, max: min + self.point()? })
    }

    fn text(&mut self) -> Parsed<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into())
    }
}
