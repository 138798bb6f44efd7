//! Every reader, on damaged files. What it accepts is also put to use.

use std::fs;

use footlight::prelude::*;
use footlight::{Assets, Factory, Result, Save, Saves, Sound, TiledMap, Translations};

use crate::mutator::survives_damage;
use crate::support::*;
use crate::{color_profiles, icc, sound_files, square_font, stored, village};

fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("tests/samples/{name}")).unwrap()
}

fn beside_a_page(name: &str, file: &[u8]) -> Assets {
    let page = png(&numbered_image(16, 16));
    Assets::from_files([(name, file), ("page.png", &page), ("tiles.tsx", &sample("tiles.tsx"))])
}

fn play(arrange: impl FnOnce(&mut Context) -> Result<()>) -> Result<Harness> {
    let mut game = Harness::new(empty_app().with_size(vec2(32.0, 32.0)));
    game.with_context(arrange)?;
    (0..3).for_each(|_| game.frame(0.07));
    Ok(game)
}

fn show(entities: Vec<impl Entity>) -> Result<()> {
    let add_all = |cx: &mut Context| {
        entities.into_iter().for_each(|entity| _ = cx.add(entity));
        Ok(())
    };
    play(add_all)?.try_screenshot().map(drop)
}

#[test]
fn sprite_sheets() {
    for name in ["aseprite.json", "packer.json", "starling.xml", "libgdx.atlas"] {
        survives_damage(name, sample(name), 400, |name, file| {
            let sheet: SpriteSheet = beside_a_page(name, file).load(name)?;
            let sprite = || ImageSprite::from_sheet(&sheet);
            let frames = (0..sheet.frame_count()).map(|frame| ImageAnimation::new([frame]));
            let animations = frames.chain(sheet.animation_names().map(ImageAnimation::named));
            show(animations.map(|animation| sprite().with_animation(animation)).collect())
        });
    }
}

#[test]
fn color_profiles() {
    for profile in [icc::display_p3(), icc::display_p3_as_lut_a_to_b(), icc::red_as_lightness()] {
        survives_damage("a.png", profile, 400, |name, profile| {
            let file = color_profiles::swatches_in(profile);
            Image::from_bytes(name, &file).expect("no profile refuses its picture");
            // The mutator wants some refused.
            Image::from_bytes(name, &file[..file.len() >> (profile.len() % 2)]).map(drop)
        });
    }
}

#[test]
fn fonts() {
    let bitmap_fonts = ["text.fnt", "xml.fnt"].map(|name| (name, sample(name)));
    for (name, font) in bitmap_fonts.into_iter().chain([("square.ttf", square_font::bytes())]) {
        survives_damage(name, font, 500, |name, file| {
            let font: Font = beside_a_page(name, file).load(name)?;
            let text = || TextSprite::new("AAB A\n?").with_font(&font);
            show(vec![
                text(),
                text().with_font_size(9.0).with_max_width(20.0).with_outline(1.0, RED),
            ])
        });
    }
}

#[test]
fn maps() {
    for name in ["map.tmx", "map.json"] {
        survives_damage(name, sample(name), 600, |name, file| {
            let assets = beside_a_page(name, file);
            let map: TiledMap = assets.load(name)?;
            walk_on(map, assets)
        });
    }
    survives_damage("set.tsx", sample("tiles.tsx"), 400, |name, file| {
        let map = String::from_utf8(sample("map.tmx")).unwrap().replace("tiles.tsx", name);
        let page = png(&numbered_image(16, 16));
        // Under the tileset's name, since a tile that is missing is the map's mistake.
        let files = [(name, file), ("set.tsx.tmx", map.as_bytes()), ("page.png", &page)];
        let assets = Assets::from_files(files);
        walk_on(assets.load("set.tsx.tmx")?, assets)
    });
}

fn walk_on(map: TiledMap, assets: Assets) -> Result<()> {
    let mut game = play(|cx| {
        let motion = Motion::new().with_mover(Gravity::new(900.0)).with_mover(Slide::platformer());
        let walker = cx.add(MovingEntity::new(Sprite::new().at(vec2(4.0, -4.0)), motion));
        cx.attach(walker, Collider::new(Shape::circle(Vec2::ZERO, 3.0)));
        cx.spawn_map(map, cx.root(), &Factory::new(assets)).map(drop)
    })?;
    game.try_screenshot().map(drop)
}

#[test]
fn prefabs() {
    for name in ["sprites.ron", "movers.ron", "bodies.ron", "particles.ron", "heir.ron"] {
        let prefab = fs::read(format!("{}/{name}", stored::PREFABS)).unwrap();
        survives_damage(name, prefab, 400, |name, file| {
            let prefab = Factory::new(stored::prefab_assets()).read(name, file)?;
            play(|cx| {
                cx.spawn(&prefab, cx.root(), Vec2::ZERO);
                Ok(())
            })
            .map(drop)
        });
    }
}

#[test]
fn schedules() {
    survives_damage("world.ron", fs::read(stored::WORLD).unwrap(), 500, |_, file| {
        let world = match village::world(&village::assets_with_world(file)) {
            // A door to an area that has lost its name is refused by its own map.
            Err(error) if error.to_string().contains(".tmx: object") => return Ok(()),
            loaded => loaded?,
        };
        play(|cx| {
            let place = world.npcs().next().map(|npc| npc.goal.to_owned());
            let hero = cx.add(Sprite::new());
            cx.set_shared(world);
            place.map_or(Ok(()), |goal| cx.enter_area(&goal, hero))
        })
        .map(drop)
    });
}

/// tests/framework/saves.rs has the damage that a checksum finds.
fn load_save<T: Save>(file: &[u8]) -> Result<T> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("slot.save"), file).unwrap();
    Ok(Saves::in_folder(folder.path()).load("slot")?.expect("the file is there"))
}

/// With a checksum that fits, as after an edit, so that the damage gets past it.
fn signed(body: &[u8]) -> Vec<u8> {
    let mut checksum = flate2::Crc::new();
    checksum.update(body.trim_ascii());
    [format!("footlight-save {:08x} ", checksum.sum()).as_bytes(), body.trim_ascii()].concat()
}

fn body_of(save: &str) -> String {
    let file = fs::read_to_string(format!("{}/{save}.save", stored::SAVES)).unwrap();
    file.splitn(3, ' ').last().unwrap().into()
}

#[test]
fn saves() {
    survives_damage("slot", body_of("bindings"), 150, |_, body| {
        let stored::Options { bindings } = load_save(&signed(body))?;
        stored::controls().set_bindings(&bindings);
        Ok(())
    });
    survives_damage("slot", body_of("world"), 400, |_, body| {
        let saved = load_save(&signed(body))?;
        let world = village::world(&village::assets_with_world(&fs::read(stored::WORLD).unwrap()))?;
        play(|cx| {
            let hero = cx.add(Sprite::new());
            cx.set_shared(world);
            // A save that does not fit the world is refused by the world's name.
            _ = cx.restore_world(&saved, hero);
            Ok(())
        })
        .map(drop)
    });
}

#[test]
fn replays() {
    let replay = fs::read("tests/replays/format_1.replay").unwrap();
    survives_damage("a.replay", replay, 500, |name, file| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), file).unwrap();
        let form = |cx: &mut Context| {
            let list = cx.add_to(cx.hud(), ScrollList::new(Layout::column()));
            cx.attach(list, Anchored::fill());
            cx.add_to(list, Slider::new(0.0..=1.0, 0.5, |_, _| {}));
            let field = cx.add_to(list, TextField::new(""));
            cx.focus(field);
        };
        Harness::replay(
            App::new("Diary", form).with_size(vec2(100.0, 100.0)),
            folder.path().join(name),
        )
        .map(drop)
    });
}

#[test]
fn translations() {
    survives_damage("en.ftl", sample("en.ftl"), 500, |name, file| {
        let translations = Translations::load(&Assets::from_files([(name, file)]), [name])?;
        let mut game = Harness::new(empty_app().with_service(translations));
        for message in ["found", "found.title", "price"] {
            game.with_context(|cx| cx.tr_with(message, &[("count", 2.into())]));
        }
        Ok(())
    });
}

#[test]
fn sounds() {
    let short_wav = sound_files::wav(2, 8_000, [0.5; 24]);
    let ogg = fs::read("assets/sounds/kindle.ogg").unwrap();
    for (name, sound, count) in [("a.wav", short_wav, 400), ("a.ogg", ogg, 100)] {
        survives_damage(name, sound, count, |name, file| {
            let (sound, mut game) = (Sound::from_bytes(name, file)?, empty_game());
            game.with_context(|cx| cx.audio().play(sound));
            let heard = game.record_sound(|game| game.advance(0.05));
            assert!(heard.as_flattened().iter().all(|sample| sample.is_finite()));
            Ok(())
        });
    }
}

#[test]
fn aseprite_files() {
    survives_damage("a.aseprite", crate::aseprite::walker(RED), 1_000, |name, file| {
        let sheet: SpriteSheet = Assets::from_files([(name, file)]).load(name)?;
        sheet.slice("foot", 0).map(|slice| slice.image());
        let sprite =
            |name| ImageSprite::from_sheet(&sheet).with_animation(ImageAnimation::named(name));
        show(sheet.animation_names().map(sprite).collect())
    });
}

#[test]
fn timelines() {
    survives_damage("a.timeline.ron", sample("puppet.timeline.ron"), 1_000, |name, file| {
        let assets = Assets::from_files([(name, file)]);
        let (timeline, mut scene) = (assets.load::<footlight::Timeline>(name)?, Scene::new());
        let puppet = scene.add(Sprite::new());
        scene.attach(puppet, footlight::Animator::new(&timeline, &Factory::new(assets)));
        for clip in timeline.clip_names() {
            scene.component_mut::<footlight::Animator>(puppet).unwrap().play(clip);
            scene.advance(0.2);
        }
        Ok(())
    });
}
