//! Tiles.

use footlight::glam::{IVec2, ivec2};
use footlight::prelude::*;
use footlight::{Role, Tile, TileMap};

use crate::designer::{Designer, MAP};

/// Which is solid.
const BRICK: u32 = 3;

fn middle(x: i32, y: i32) -> Vec2 {
    16.0 * ivec2(x, y).as_vec2() + 8.0
}

fn tile(designer: &Designer, cell: IVec2) -> Option<Tile> {
    designer.game.scene().find::<TileMap>("Ground").unwrap().tile(cell)
}

/// The cells that differ from the disk's, by the numbers in the two files.
fn changed_cells(designer: &Designer) -> Vec<(IVec2, u32)> {
    let numbers = |text: String| {
        let (_, rest) = text.split_once("csv\">").unwrap();
        Vec::from_iter(
            rest.split_once("</data>")
                .unwrap()
                .0
                .split(',')
                .map(|number| number.trim().parse::<u32>().unwrap()),
        )
    };
    let pairs = numbers(designer.on_disk(MAP)).into_iter().zip(numbers(designer.draft(MAP)));
    let changed = (0..).zip(pairs).filter(|(_, (old, new))| old != new);
    changed.map(|(place, (_, new))| (ivec2(place % 20, place / 20), new)).collect()
}

fn with_bricks() -> Designer {
    let mut designer = Designer::new();
    designer.keys(&[Key::B]);
    let sheet = designer.area(Role::Group, "Tileset");
    designer.game.tap(sheet.min + vec2(2.5, 0.5) * 48.0);
    designer.settle();
    designer
}

#[test]
fn a_stroke_leaves_no_gap_and_is_one_step() {
    let mut designer = with_bricks();
    designer.drag(middle(1, 2), middle(10, 2));
    assert_eq!(changed_cells(&designer), Vec::from_iter((1..=10).map(|x| (ivec2(x, 2), BRICK))));
    designer.control(Key::Z);
    assert_eq!(designer.draft(MAP), designer.on_disk(MAP));
    assert_ne!(tile(&designer, ivec2(5, 2)), Some(Tile::new(BRICK)));
}

#[test]
fn a_rectangle_bounds_a_fill_and_the_eraser_empties_cells() {
    let mut designer = with_bricks();
    designer.keys(&[Key::E]);
    designer.drag(middle(2, 2), middle(5, 2));
    designer.drag(middle(2, 3), middle(5, 3));
    assert_eq!(Vec::from_iter(changed_cells(&designer).iter().map(|cell| cell.1)), [0; 8]);
    designer.keys(&[Key::R]);
    designer.drag(middle(4, 3), middle(4, 2));
    designer.keys(&[Key::G]);
    designer.click(middle(2, 2));
    let expected =
        [2, 3].map(|y| [2, 3, 4, 5].map(|x| (ivec2(x, y), if x < 5 { BRICK } else { 0 })));
    assert_eq!(changed_cells(&designer), expected.concat());
}

#[test]
fn the_picker_takes_a_tile_and_flips_are_tileds_bits() {
    const ACROSS: u32 = 1 << 31;
    const DOWN: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;
    let mut designer = Designer::new();
    designer.keys(&[Key::I]);
    designer.click(middle(5, 0));
    for (x, key) in (1..).zip([Key::Z, Key::Z, Key::X, Key::Y]) {
        designer.keys(&[key]);
        designer.click(middle(x, 1));
    }
    // A quarter turn, a half turn, and then one flip after the other undone.
    let expected = [ACROSS | DIAGONAL, ACROSS | DOWN, DOWN, 0].map(|bits| bits | BRICK);
    assert_eq!(Vec::from_iter(changed_cells(&designer).iter().map(|cell| cell.1)), expected);
}

#[test]
fn a_painted_wall_stops_the_hero_at_once() {
    let mut designer = with_bricks();
    designer.drag(middle(5, 5), middle(5, 7));
    designer.keys(&[Key::F4]);
    designer.game.key_down(Key::Right);
    designer.game.advance(1.5);
    // Its radius is 6.
    assert!(
        (designer.position("hero").x - (80.0 - 6.0)).abs() < 0.1,
        "{}",
        designer.position("hero")
    );
}
