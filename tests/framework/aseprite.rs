//! Files that are written here by Aseprite's specification. Those that Aseprite wrote are in the corpus.

use std::io::Write;

use flate2::write::ZlibEncoder;
use footlight::prelude::*;
use footlight::{Assets, ErrorKind};

use crate::support::*;

const SIDE: u16 = 4;
const CLEAR: Color = Color::TRANSPARENT;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn dwords(dwords: &[u32]) -> Vec<u8> {
    dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Files, frames and chunks all begin with their length and their type.
fn block(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [dwords(&[6 + body.len() as u32]), words(&[kind]), body].concat()
}

fn file(frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let frame = |(milliseconds, chunks): &(u16, Vec<Vec<u8>>)| {
        block(0xf1fa, &[words(&[chunks.len() as u16, *milliseconds, 0, 0, 0]), chunks.concat()])
    };
    let header = words(&[frames.len() as u16, SIDE, SIDE, 32, 1, 0]);
    block(0xa5e0, &[header, vec![0; 110], frames.iter().flat_map(frame).collect()])
}

fn layer(flags: u16, kind: u16, level: u16, opacity: u8) -> Vec<u8> {
    let head = words(&[flags, kind, level, 0, 0, 0]);
    block(0x2004, &[head, vec![opacity, 0, 0, 0], text("layer"), dwords(&[0])])
}

fn cel(layer: u16, x: i16, z: i16, kind: u16, body: &[Vec<u8>]) -> Vec<u8> {
    let (head, tail) = (words(&[layer, x as u16, 0]), words(&[kind, z as u16]));
    block(0x2005, &[head, vec![255], tail, vec![0; 5], body.concat()])
}

/// Two pixels of the top row.
fn dash(layer: u16, x: i16, z: i16, color: Color) -> Vec<u8> {
    cel(layer, x, z, 2, &[words(&[2, 1]), packed(&color.to_bytes().repeat(2))])
}

/// Three frames, with a tag and a slice.
pub fn walker(color: Color) -> Vec<u8> {
    let tag = [words(&[1, 0, 0, 0, 0, 0, 2]), vec![2], vec![0; 12], text("walk")];
    let keys = [0, 1, 0, 3, 3, 1, 1, 1, 1, 1, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let slice = block(0x2022, &[dwords(&[2, 3, 0]), text("foot"), dwords(&keys)]);
    file(&[
        (100, vec![layer(1, 0, 0, 255), block(0x2018, &tag), slice, dash(0, 0, 0, color)]),
        (200, vec![dash(0, 3, 0, GREEN)]),
        (300, vec![cel(0, 0, 0, 1, &[words(&[0])])]),
    ])
}

fn load(bytes: &[u8]) -> footlight::Result<SpriteSheet> {
    Assets::from_files([("a.aseprite", bytes)]).load("a.aseprite")
}

fn rows(bytes: &[u8], frame: usize) -> [[Color; 4]; 2] {
    let mut sprite = ImageSprite::from_sheet(load(bytes).unwrap()).with_filter(Filter::Nearest);
    sprite.goto_frame(frame);
    let (mut scene, area) = (Scene::new(), sprite.bounds());
    let sprite = scene.add(sprite);
    let image = scene.draw_to_image(sprite, area, 1.0);
    [0, 1].map(|y| [0, 1, 2, 3].map(|x| image.pixel(x, y).unwrap()))
}

#[test]
fn cels_are_placed_cut_off_and_linked() {
    let tops = [0, 1, 2].map(|frame| rows(&walker(RED), frame)[0]);
    let first = [RED, RED, CLEAR, CLEAR];
    assert_eq!(tops, [first, [CLEAR, CLEAR, CLEAR, GREEN], first]);
}

#[test]
fn a_tag_plays_with_its_direction_and_durations() {
    let mut scene = Scene::new();
    let sprite = ImageSprite::from_sheet(load(&walker(RED)).unwrap());
    let sprite = scene.add(sprite.with_animation(ImageAnimation::named("walk")));
    scene.advance(0.05);
    let frames = [(); 9].map(|()| {
        let frame = scene[sprite].frame();
        scene.advance(0.1);
        frame
    });
    assert_eq!(frames, [0, 1, 1, 2, 2, 2, 1, 1, 0]);
}

#[test]
fn a_slice_lasts_until_its_next_key_and_gives_the_frame_its_pivot() {
    let sheet = load(&walker(RED)).unwrap();
    let foot = sheet.slice("foot", 1).unwrap();
    assert_eq!(foot.bounds, Rect::new(1.0, 0.0, 3.0, 3.0));
    assert_eq!(
        (foot.center, foot.pivot),
        (Some(Rect::new(2.0, 1.0, 1.0, 1.0)), Some(vec2(2.0, 2.0)))
    );
    assert_eq!(foot.image().unwrap().pixel(2, 0), Some(GREEN));
    assert!(sheet.slice("foot", 2).is_none() && sheet.slice("hand", 0).is_none());

    let slice = block(0x2022, &[dwords(&[1, 2, 0]), text("a"), dwords(&[0, 1, 0, 2, 2, 0, 3])]);
    let pinned = ImageSprite::from_sheet(load(&file(&[(1, vec![slice])])).unwrap());
    assert_eq!(pinned.bounds(), Rect::new(-1.0, -3.0, 4.0, 4.0));
}

#[test]
fn layers_are_stacked_by_z_and_hidden_with_their_groups() {
    let (shown, hidden, reference) = (1, 0, 1 | 64);
    let bytes = file(&[(
        1,
        vec![
            layer(shown, 0, 0, 255),
            layer(shown, 0, 0, 255),
            layer(hidden, 1, 0, 255),
            layer(shown, 0, 1, 255),
            layer(reference, 0, 0, 255),
            layer(shown, 0, 0, 51),
            dash(0, 0, 1, RED),
            dash(1, 1, 0, GREEN),
            dash(3, 0, 0, BLUE),
            dash(4, 0, 0, BLUE),
            dash(5, 2, 0, BLUE),
        ],
    )]);
    let mixed = Color::from_bytes([0, 204, 51, 255]);
    assert_eq!(rows(&bytes, 0)[0], [RED, RED, mixed, Color::from_bytes([0, 0, 255, 51])]);
}

#[test]
fn tiles_are_flipped() {
    let pixels = [[CLEAR; 4], [RED, GREEN, BLUE, Color::WHITE]].concat();
    let pixels = packed(&Vec::from_iter(pixels.into_iter().flat_map(Color::to_bytes)));
    let head = [dwords(&[0, 2, 2]), words(&[2, 2]), vec![0; 16], text(""), dwords(&[0]), pixels];
    let masks @ [_, across, down, diagonal] = [0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29];
    for (flip, expected) in [
        (0, [[RED, GREEN], [BLUE, Color::WHITE]]),
        (across, [[GREEN, RED], [Color::WHITE, BLUE]]),
        (down, [[BLUE, Color::WHITE], [RED, GREEN]]),
        (diagonal, [[RED, BLUE], [GREEN, Color::WHITE]]),
    ] {
        let map =
            [words(&[2, 1, 32]), dwords(&masks), vec![0; 10], packed(&dwords(&[0, 1 | flip]))];
        let chunks = vec![block(0x2023, &head), layer(1, 2, 0, 255), cel(0, 0, 0, 3, &map)];
        assert_eq!(rows(&file(&[(1, chunks)]), 0), expected.map(|[a, b]| [CLEAR, CLEAR, a, b]));
    }
}

#[test]
fn a_file_that_is_cut_off_or_asks_for_too_much_is_refused() {
    let whole = walker(RED);
    for length in 0..whole.len() {
        assert_fails(load(&whole[..length]), "a.aseprite");
    }
    assert_fails(load(&whole[..whole.len() - 1]), "a.aseprite: frame 3: the file is cut off");
    let vast = cel(0, 0, 0, 2, &[words(&[u16::MAX; 2]), packed(&[0; 64])]);
    let vast = file(&[(1, vec![layer(1, 0, 0, 255), vast])]);
    assert_eq!(load(&vast).unwrap_err().kind(), ErrorKind::TooLarge);
}
