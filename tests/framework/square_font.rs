//! A TrueType font whose every measure is known, written out from the OpenType specification.
//!
//! The em is 8 "font pixels". Lines ascend 6 and descend 2. `A` is a solid square of side 4 that
//! starts 1 from the pen and stands on the baseline; it advances 6, and the pair `AA` is kerned by
//! -1.

const PIXEL: i32 = 128;

pub fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}

pub fn bytes() -> Vec<u8> {
    with_tables(Vec::new())
}

/// The tags must sort before `cmap`.
pub fn with_tables(mut tables: Vec<(&[u8; 4], Vec<u8>)>) -> Vec<u8> {
    let (left, side) = (PIXEL, 4 * PIXEL);
    let header = words(&[1, left, 0, left + side, side, 3, 0]);
    let glyph =
        [header, vec![1; 4], words(&[left, 0, side, 0]), words(&[0, side, 0, -side])].concat();
    tables.extend([
        (b"cmap", words(&[0, 1, 0, 3, 0, 12, 6, 12, 0, 'A' as i32, 1, 1])),
        (b"glyf", glyph.clone()),
        (
            b"head",
            words(&[&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 8 * PIXEL][..], &[0; 17]].concat()),
        ),
        (b"hhea", words(&[&[1, 0, 6 * PIXEL, -2 * PIXEL][..], &[0; 13], &[2]].concat())),
        (b"hmtx", words(&[2 * PIXEL, 0, 6 * PIXEL, left])),
        (b"kern", words(&[0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 1, -PIXEL])),
        (b"loca", words(&[0, 0, glyph.len() as i32 / 2])),
        (b"maxp", words(&[0, 0x5000, 2])),
    ]);

    let mut file = words(&[1, 0, tables.len() as i32, 0, 0, 0]);
    let mut offset = file.len() + 16 * tables.len();
    for (tag, table) in &tables {
        file.extend(*tag);
        file.extend(words(&[0, 0, 0, offset as i32, 0, table.len() as i32]));
        offset += table.len();
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    file
}

pub fn font() -> footlight::Font {
    footlight::Font::from_bytes("square.ttf", &bytes()).unwrap()
}
