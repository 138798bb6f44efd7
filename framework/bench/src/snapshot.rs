//! What saving and restoring a scene costs, against serde_json over plain structs of the same fields.
//! Both go through a slot in memory, so that no disk is timed.

use std::collections::BTreeMap;
use std::hint::black_box;

use cpu_time::ProcessTime;
use footlight::prelude::*;
use footlight::{Assets, Factory, Inspect, Random, Saves};
use serde::{Deserialize, Serialize};

use crate::Outcome;
use crate::workload::median;

const CROWDS: [usize; 2] = [10_000, 100_000];
const SLOT: &str = "level";

#[derive(Inspect)]
struct Unit {
    #[inspect(base)]
    body: MovingEntity<ImageSprite>,
    team: u8,
    target: Option<EntityId>,
}

#[entity(extends(body: MovingEntity<ImageSprite>))]
impl Entity for Unit {}

/// Each field of a `Unit`'s document, with where it stood before its last step.
#[derive(Default, Serialize, Deserialize)]
struct Plain {
    name: String,
    position: [f32; 2],
    rotation: f32,
    scale: [f32; 2],
    z: i32,
    alpha: f32,
    tint: [f32; 4],
    visible: bool,
    blend_mode: BlendMode,
    clip: Option<[f32; 4]>,
    effects: Vec<String>,
    paused: bool,
    touch_enabled: bool,
    time_scale: f32,
    image: String,
    sheet: Option<String>,
    cutouts: Option<Vec<String>>,
    grid: Option<(u32, u32)>,
    frame: usize,
    frame_name: Option<String>,
    anchor: Option<[f32; 2]>,
    filter: Filter,
    flip_x: bool,
    flip_y: bool,
    team: u8,
    target: Option<u64>,
    velocity: [f32; 2],
    friction: f32,
    max_speed: Option<f32>,
    agility: f32,
    bounds: Option<[f32; 4]>,
    rotates_with_heading: bool,
    constant_forces: Vec<(String, [f32; 2])>,
    heading: [f32; 2],
    force: [f32; 2],
    wanted_velocity: Option<[f32; 2]>,
    steers_across_only: bool,
    max: f32,
    multipliers: BTreeMap<String, f32>,
    current: f32,
    last_step: [f32; 5],
}

fn crowd(count: usize, image: &Image, scene: &mut Scene) -> Vec<Plain> {
    let (mut random, mut last) = (Random::new(1), None);
    let mut add = |number| {
        let [position, velocity] = [(); 2].map(|()| random.point_in(Rect::new(0.0, 0.0, 9e3, 9e3)));
        let (rotation, health, team) =
            (random.range(0.0..6.0), random.range(1.0..9.0), random.below(4) as u8);
        let body =
            MovingEntity::new(ImageSprite::new(image), Motion::new().with_velocity(velocity));
        let unit = scene.add(Unit { body, team, target: last }.at(position));
        scene[unit].set_rotation(rotation);
        scene.attach(unit, Health::new(10.0).with_current(health));
        last = Some(unit.id());
        Plain {
            position: position.into(),
            rotation,
            scale: [1.0; 2],
            alpha: 1.0,
            tint: [1.0; 4],
            visible: true,
            image: "unit.png".into(),
            team,
            target: Some(number as u64),
            velocity: velocity.into(),
            heading: velocity.normalize().into(),
            touch_enabled: true,
            time_scale: 1.0,
            agility: 500.0,
            max: 10.0,
            current: health,
            last_step: [position.x, position.y, 1.0, 1.0, rotation],
            ..Plain::default()
        }
    };
    (0..count).map(&mut add).collect()
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = ProcessTime::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

pub fn report() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    Image::from_fn(16, 16, |_, _| Color::WHITE).save_png(folder.path().join("unit.png"))?;
    let assets = Assets::from_files([("unit.png", std::fs::read(folder.path().join("unit.png"))?)]);
    let (image, factory) =
        (assets.load("unit.png")?, Factory::new(assets).with_kind::<Unit>("Unit"));

    println!(
        "| Entities | Save, ms | serde_json, ms | Ratio | Restore, ms | serde_json, ms | Ratio |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let mut costs = Vec::new();
    for count in CROWDS {
        let saves = Saves::in_memory();
        let stage =
            || Harness::new(App::new("Bench", |_: &mut Context| {}).with_service(saves.clone()));
        let mut game = stage();
        let plain = game.with_context(|cx| crowd(count, &image, cx));
        game.advance(0.1);
        let rounds = [(); 11].map(|()| {
            let (mut json, mut fresh) = (String::new(), stage());
            let times = [
                milliseconds(|| {
                    game.with_context(|cx| factory.save(cx, SLOT, |saved, _| saved.unwrap()))
                }),
                milliseconds(|| json = serde_json::to_string(&plain).unwrap()),
                milliseconds(|| {
                    fresh.with_context(|cx| {
                        factory.restore(cx, SLOT, |found, _| assert!(found.unwrap()))
                    })
                }),
                milliseconds(|| _ = black_box(serde_json::from_str::<Vec<Plain>>(&json).unwrap())),
            ];
            assert_eq!(fresh.scene().count::<Unit>(), count);
            times
        });
        let [save, write, restore, read] =
            [0, 1, 2, 3].map(|place| median(&mut rounds.map(|times| times[place])));
        println!(
            "| {count} | {save:.1} | {write:.1} | {:.2} | {restore:.1} | {read:.1} | {:.2} |",
            save / write,
            restore / read
        );
        costs.push([save, restore]);
    }
    let [save, restore] = [0, 1].map(|job| costs[1][job] / costs[0][job]);
    println!(
        "\nTen times the entities cost {save:.1} times as much to save, and {restore:.1} to restore."
    );
    Ok(())
}
