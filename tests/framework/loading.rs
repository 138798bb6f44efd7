//! The screen that loads another's assets.

use footlight::prelude::*;
use footlight::{Assets, Loading};

use crate::support::*;

struct Level;

impl Screen for Level {
    fn on_enter(&mut self, _: &mut Context) {}
}

fn loading(assets: &Assets) -> Loading {
    ["a.png", "b.png", "c.png", "d.png"]
        .into_iter()
        .fold(Loading::new(Level), |loading, path| loading.with_path::<Image>(assets, path))
}

#[test]
fn assets_are_loaded_one_to_a_frame_and_stay_for_as_long_as_their_screen() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.png", "b.png", "c.png", "d.png"].map(|name| folder.path().join(name));
    paths.iter().for_each(|path| plain_image(1, 1, RED).save_png(path).unwrap());
    let (assets, log, mut game) =
        (Assets::from_folder(folder.path()), Log::default(), empty_game());
    let seen = log.clone();
    game.with_context(|cx| {
        cx.push_screen(loading(&assets).showing(move |done, _| seen.note(done.to_string())))
    });
    game.advance(4.0 * FRAME);
    assert_eq!(log.take(), "0, 0.25, 0.5, 0.75, 1");
    assert!(game.screen::<Level>().is_some());

    paths.iter().for_each(|path| std::fs::remove_file(path).unwrap());
    assert!(assets.load::<Image>("b.png").is_ok());
    game.back();
    assert!(assets.load::<Image>("b.png").is_err());
}

#[test]
fn the_bar_fills_and_a_broken_asset_stops_it() {
    let images = ["a.png", "b.png", "d.png"].map(|path| (path, plain_image(1, 1, RED)));
    let app =
        App::new("Test", loading(&files(&[("c.png", "")], &images))).with_size(vec2(500.0, 500.0));
    let mut game = Harness::new(app);
    game.advance(1.0);
    assert_eq!(
        game.screen::<Loading>().unwrap().error().unwrap().to_string(),
        "c.png: not an image: the file is empty"
    );
    assert!(
        color_at(&mut game, 245, 250) == Color::WHITE
            && color_at(&mut game, 255, 250) != Color::WHITE
    );
    assert_eq!(game.scene().all::<TextSprite>().count(), 1);
}
