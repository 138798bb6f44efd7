//! Changes to the cells of a layer, in the encoding that it has.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use glam::{IVec2, UVec2, dvec2};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::syntax::{CellChanges, List, Scalar, Syntax};
use super::{MapFile, find_layer};
use crate::design::{Source, refuse};
use crate::error::Result;
use crate::world::Tile;
use crate::world::tiled::unpack_cells;

/// As Tiled makes them.
const CHUNK: IVec2 = IVec2::splat(16);

/// The first cell of a layer or a chunk, and how many it has each way.
fn block_of(block: &impl Syntax) -> (IVec2, IVec2) {
    let pair = |x, y| dvec2(block.number(x), block.number(y)).as_ivec2();
    (pair("x", "y"), pair("width", "height"))
}

fn cells_of((first, size): (IVec2, IVec2)) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| first + IVec2::new(x, y)))
}

impl<S: Syntax> MapFile<'_, S> {
    pub(super) fn paint(&mut self, source: &Source, cells: &[(IVec2, Option<Tile>)]) -> Result<()> {
        let (data, path) = (self.data.clone(), self.path);
        let (index, layer) = find_layer(&data, source)?;
        let old = &layer
            .tiles()
            .ok_or_else(|| refuse(path, format_args!("the layer {:?} has no tiles", layer.name)))?
            .cells;
        // By row, and then by column.
        let mut wanted =
            BTreeMap::from_iter(cells.iter().map(|(cell, tile)| ([cell.y, cell.x], *tile)));
        wanted.retain(|&[y, x], tile| old.get(IVec2::new(x, y)) != *tile);
        let id = |tile: Option<Tile>| tile.map_or(0, Tile::bits);
        let changes_in = |(first, size): (IVec2, IVec2)| {
            let rows = (first.y..first.y + size.y)
                .flat_map(|y| wanted.range([y, first.x]..[y, first.x + size.x]));
            CellChanges::from_iter(rows.map(|(&[y, x], tile)| {
                (((y - first.y) * size.x + x - first.x) as usize, id(*tile))
            }))
        };
        let fill = |block: &mut S, encoding: &str| {
            let now = |cell: IVec2| {
                id(wanted.get(&[cell.y, cell.x]).copied().unwrap_or_else(|| old.get(cell)))
            };
            block.set_cells(
                encoding,
                block_of(block).1.as_uvec2(),
                &Vec::from_iter(cells_of(block_of(block)).map(now)),
            )
        };
        let paint = |layer: &mut S| {
            let encoding = layer.encoding();
            if layer.has_cells() || !data.format.is_infinite {
                return match changes_in(block_of(layer)) {
                    changes if changes.is_empty() => Ok(()),
                    changes if layer.has_cells() => layer.change_cells(&encoding, &changes),
                    _ => fill(layer, &encoding),
                };
            }
            let mut homeless = BTreeSet::from_iter(wanted.keys().copied());
            for chunk in layer.items(List::Chunks) {
                let changes = changes_in(block_of(chunk));
                if !changes.is_empty() {
                    chunk.change_cells(&encoding, &changes)?;
                    cells_of(block_of(chunk))
                        .for_each(|cell| _ = homeless.remove(&[cell.y, cell.x]));
                }
            }
            let corners = BTreeSet::from_iter(
                homeless
                    .iter()
                    .map(|&[y, x]| (IVec2::new(y, x).div_euclid(CHUNK) * CHUNK).to_array()),
            );
            let chunks = corners.into_iter().map(|[y, x]| {
                let mut chunk = S::blank(List::Chunks);
                for (key, number) in [("x", x), ("y", y), ("width", CHUNK.x), ("height", CHUNK.y)] {
                    chunk.set(key, Scalar::whole(number));
                }
                fill(&mut chunk, &encoding).map(|()| chunk)
            });
            let chunks = chunks.collect::<Result<Vec<_>, _>>()?;
            if !chunks.is_empty() {
                layer.insert(List::Chunks, usize::MAX, chunks);
            }
            Ok(())
        };
        self.with_layer(index, |layer| {
            paint(layer).map_err(|cause: String| refuse(path, format_args!("its tiles {cause}")))
        })
    }

    /// Leaves its layers, with nothing in them.
    pub(super) fn clear(&mut self, size: UVec2) -> Result<()> {
        let resize = |thing: &mut S| {
            [("width", size.x), ("height", size.y)]
                .into_iter()
                .for_each(|(key, cells)| thing.set(key, Scalar::whole(cells)))
        };
        resize(&mut self.root);
        self.root.set("nextobjectid", Scalar::whole(1));
        let (data, path, empty) =
            (self.data.clone(), self.path, vec![0; size.element_product() as usize]);
        self.for_each_layer(|index, layer| {
            layer.take(List::Objects, &|_| true);
            if data.layers[index].tiles().is_none() {
                return Ok(());
            }
            resize(layer);
            if data.format.is_infinite && !layer.has_cells() {
                layer.take(List::Chunks, &|_| true);
                return Ok(());
            }
            layer.set_cells(&layer.encoding(), size, &empty).map_err(|cause| refuse(path, cause))
        })
    }
}

/// A list of numbers has the first of `commas` within a row, and the second between two.
pub(super) fn text_of(
    ids: &[u32],
    encoding: &str,
    size: UVec2,
    commas: [&str; 2],
) -> Result<String, String> {
    match encoding.strip_prefix("base64") {
        Some(compression) => {
            pack(&Vec::from_iter(ids.iter().flat_map(|id| id.to_le_bytes())), compression)
        }
        None => {
            let row = |row: &[u32]| Vec::from_iter(row.iter().map(u32::to_string)).join(commas[0]);
            Ok(Vec::from_iter(ids.chunks(size.x.max(1) as usize).map(row)).join(commas[1]))
        }
    }
}

fn pack(bytes: &[u8], compression: &str) -> Result<String, String> {
    let packed = match compression {
        "+zlib" => {
            let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
            packer.write_all(bytes).and_then(|()| packer.finish())
        }
        "+gzip" => {
            let mut packer = GzEncoder::new(Vec::new(), Compression::default());
            packer.write_all(bytes).and_then(|()| packer.finish())
        }
        "+zstd" => Ok(compress_to_vec(bytes, CompressionLevel::Fastest)),
        _ => Ok(bytes.into()),
    };
    packed
        .map(|packed| STANDARD.encode(packed))
        .map_err(|cause| format!("cannot be packed ({cause})"))
}

/// The space, comments and markup around and within the cells stay.
pub(super) fn change_text(
    text: &str,
    encoding: &str,
    changes: &CellChanges,
) -> Result<String, String> {
    let Some(compression) = encoding.strip_prefix("base64") else {
        let numbers = words(text, |letter| letter.is_ascii_digit() || matches!(letter, '-' | '.'));
        let changed = numbers
            .into_iter()
            .enumerate()
            .filter_map(|(index, word)| Some((word, changes.get(&index)?.to_string())));
        return Ok(replaced(text, changed));
    };
    let lines =
        words(text, |letter| letter.is_ascii_alphanumeric() || matches!(letter, '+' | '/' | '='));
    let (old, mut bytes) =
        (String::from_iter(lines.iter().map(|line| &text[line.clone()])), Vec::new());
    let packed = STANDARD.decode(&old).map_err(|cause| format!("are damaged ({cause})"))?;
    unpack_cells(&packed, compression)?
        .read_to_end(&mut bytes)
        .map_err(|cause| format!("are damaged ({cause})"))?;
    for (index, id) in changes {
        *bytes.as_chunks_mut().0.get_mut(*index).ok_or("are too few")? = id.to_le_bytes();
    }
    let (mut new, count) = (pack(&bytes, compression)?, lines.len());
    let refilled = lines.into_iter().enumerate().map(|(place, line)| {
        let length = if place + 1 == count { new.len() } else { line.len().min(new.len()) };
        (line, new.drain(..length).collect())
    });
    Ok(replaced(text, refilled))
}

/// The runs of some letters that lie outside XML's comments and markup.
fn words(text: &str, is_letter: fn(char) -> bool) -> Vec<std::ops::Range<usize>> {
    let (mut words, mut place) = (Vec::new(), 0);
    while let Some(next) = text[place..].chars().next() {
        let rest = &text[place..];
        let markup = [("<!--", "-->"), ("<![CDATA", "A["), ("&", ";")]
            .into_iter()
            .find(|(start, _)| rest.starts_with(start));
        let length = match markup {
            Some((_, end)) => rest.find(end).map_or(rest.len(), |found| found + end.len()),
            None if is_letter(next) => {
                let length = rest.find(|letter| !is_letter(letter)).unwrap_or(rest.len());
                words.push(place..place + length);
                length
            }
            None => next.len_utf8(),
        };
        place += length;
    }
    words
}

fn replaced(text: &str, changes: impl Iterator<Item = (std::ops::Range<usize>, String)>) -> String {
    let (mut new, mut done) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in changes {
        new.extend([&text[done..range.start], &replacement]);
        done = range.end;
    }
    new + &text[done..]
}
