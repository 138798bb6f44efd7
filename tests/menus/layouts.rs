//! Grids, rows that wrap, heights that follow widths, and mirroring.

use footlight::prelude::*;
use footlight::{Assets, Translations};

use crate::support::*;

fn boxes(game: &mut Harness, layout: Layout, sizes: &[(f32, f32)]) -> (Vec2, Vec<Vec2>) {
    let layout = show(game, layout.with_gap(10.0));
    let all = Vec::from_iter(
        sizes.iter().map(|size| add(game, layout, Widget::new().with_size((*size).into()))),
    );
    let scene = game.scene();
    (
        scene[layout].size(),
        all.into_iter()
            .map(|own| scene[own].position() + (scene[layout].size() - scene[own].size()) / 2.0)
            .collect(),
    )
}

#[test]
fn a_grids_columns_are_alike_and_each_row_is_as_high_as_its_tallest() {
    let (size, corners) =
        boxes(&mut game(), Layout::grid(2), &[(40.0, 20.0), (20.0, 30.0), (40.0, 10.0)]);
    assert_eq!(
        (size, corners),
        (vec2(90.0, 50.0), vec![vec2(0.0, 5.0), vec2(60.0, 0.0), vec2(0.0, 40.0)])
    );
}

#[test]
fn a_row_wraps_where_it_is_full() {
    let (size, corners) = boxes(
        &mut game(),
        Layout::wrapping().with_size(vec2(100.0, 0.0)),
        &[(45.0, 20.0), (45.0, 20.0), (1.0, 20.0), (95.0, 5.0)],
    );
    assert_eq!(
        (size, corners),
        (vec2(100.0, 65.0), vec![Vec2::ZERO, vec2(55.0, 0.0), vec2(0.0, 30.0), vec2(0.0, 60.0)])
    );
}

#[test]
fn a_labels_height_follows_its_width_within_one_frame_and_it_then_sleeps() {
    // Each `A` is 6 wide, less 1 after another, and a line is 8 high.
    let mut game = Harness::new(
        app().with_shared(Theme::default().with_font(square_font::font()).with_font_size(8.0)),
    );
    let outer = show(&mut game, Layout::column().with_gap(0.0));
    let inner = add(&mut game, outer, Layout::column());
    add(&mut game, inner, Label::new("AA AA AA AA"));
    for (width, lines) in [(100.0, 1.0), (30.0, 2.0), (12.0, 4.0), (100.0, 1.0)] {
        game.with_context(|cx| cx[outer].set_size(vec2(width, 0.0)));
        game.frame(0.0);
        assert_eq!(game.scene()[outer].size(), vec2(width, 8.0 * lines));
    }
    game.advance(0.1);
    assert_eq!((game.stats().entities_updated, game.stats().entities_rendered), (0, 0));
}

fn in_language(tag: &str) -> Harness {
    let files = Assets::from_files([("en.ftl", "a = a"), ("ar.ftl", "a = ا")]);
    let mut game =
        Harness::new(app().with_service(Translations::load(&files, ["en.ftl", "ar.ftl"]).unwrap()));
    game.set_locale(tag);
    game
}

#[test]
fn every_layout_is_its_mirror_image_in_arabic() {
    for make in [Layout::row, Layout::wrapping, || Layout::grid(2)] {
        let sizes = [(40.0, 20.0), (20.0, 30.0), (30.0, 10.0)];
        let [(size, left), (_, right)] =
            ["en", "ar"].map(|tag| boxes(&mut in_language(tag), make(), &sizes));
        let mirrored = left
            .iter()
            .zip(sizes)
            .map(|(corner, (width, _))| vec2(size.x - corner.x - width, corner.y));
        assert_eq!(right, Vec::from_iter(mirrored));
    }
}

#[test]
fn a_mirrored_slider_and_list_run_from_the_right() {
    let mut game = in_language("ar");
    let slider = show(&mut game, Slider::new(0.0..=10.0, 5.0, |_, _| {}));
    game.tap(MIDDLE - vec2(90.0, 0.0));
    assert_eq!(game.scene()[slider].value(), 10.0);
    focus(&mut game, slider);
    game.press(Key::Right);
    assert_eq!(game.scene()[slider].value(), 9.0);

    let list = show(&mut game, ScrollList::new(Layout::row().with_size(vec2(200.0, 80.0))));
    let first = add(&mut game, list, Widget::new().with_size(vec2(500.0, 10.0)));
    let before = game.place_of(first).x;
    game.drag(MIDDLE, MIDDLE + vec2(60.0, 0.0), 0.2);
    assert!(game.scene()[list].offset() >= 60.0 && game.place_of(first).x >= before + 60.0);
}
