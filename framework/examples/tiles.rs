//! A tile map that is made and edited in code, under a camera that follows.

use footlight::glam::ivec2;
use footlight::prelude::*;
use footlight::{FollowCamera, Tile, TileLayout, TileMap, Tileset};

const TILE: u32 = 32;
const CELLS: i32 = 200;
const ROCK: u32 = 0;

/// Walks by the keys, and breaks the rock that it is walked into while Space is held.
struct Miner {
    body: MovingEntity<TextSprite>,
    cave: Handle<TileMap>,
}

#[entity(extends(body: MovingEntity<TextSprite>))]
impl Entity for Miner {
    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        let heading = cx.controls().direction("walk");
        self.motion_mut().steer(heading * 240.0);

        let ahead = cx[self.cave].layout().cell_at(self.position() + heading * 20.0);
        if cx.keyboard().is_down(Key::Space) && cx[self.cave].tile(ahead).is_some() {
            cx[self.cave].set_tile(ahead, None);
            if let Some(camera) = cx.service_mut::<FollowCamera>() {
                camera.shake(6.0, 0.3);
            }
        }
        self.body.fixed_update(cx);
        Activity::Awake
    }
}

fn cave(random: &mut Random) -> TileMap {
    let is_edge = |place: u32| !(2..TILE - 2).contains(&place);
    let rock = Image::from_fn(TILE, TILE, |x, y| {
        Color::hex(if is_edge(x) || is_edge(y) { 0x4a5578 } else { 0x6b789e })
    });
    let tileset = Tileset::new(rock, TILE, TILE).with_solid([ROCK]);
    let mut cave = TileMap::new(tileset, TileLayout::orthogonal(Vec2::splat(TILE as f32)));
    for cell in (0..CELLS * CELLS).map(|place| ivec2(place % CELLS, place / CELLS)) {
        if (cell - CELLS / 2).length_squared() > 9 && random.chance(0.35) {
            cave.set_tile(cell, Tile::new(ROCK));
        }
    }
    cave
}

fn main() -> footlight::Result<()> {
    let enter = |cx: &mut Context| {
        cx.set_background(Color::hex(0x1d2340));
        let cave = cave(cx.random());
        let cave = cx.add(cave);
        let area = Anchor::TOP_LEFT.place(Vec2::splat(CELLS as f32 * TILE as f32));

        let look = TextSprite::new("☺").with_color(Color::hex(0xffb347)).at(area.center());
        let motion = Motion::new().with_agility(2_000.0).with_mover(Slide::new());
        let miner = cx.add(Miner { body: MovingEntity::new(look, motion), cave });
        cx.attach(miner, Collider::new(Shape::circle(Vec2::ZERO, 11.0)));

        let camera =
            FollowCamera::new(miner).with_smoothing(0.15).with_dead_zone(vec2(120.0, 80.0));
        cx.add_service(camera.with_bounds(area));
        let hint = TextSprite::new("Arrows: walk    Space: dig").with_outline(4.0, Color::BLACK);
        cx.add_to(cx.hud(), hint.at(vec2(480.0, 24.0)));
    };
    let controls = Controls::new().with_direction("walk", [Input::ARROWS]);
    App::new("Tiles", enter).with_controls(controls).run_with(Flags::from_args())
}
