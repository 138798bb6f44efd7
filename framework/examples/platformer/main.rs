//! A platformer on a Tiled map: take the coins, stomp the slimes and reach the flag.
//! It needs the feature `tiled`.

use footlight::prelude::*;
use footlight::{Assets, Factory, Fade, FollowCamera, MapObject, TiledMap};

const GRAVITY: f32 = 900.0;
const RUN_SPEED: f32 = 100.0;
const JUMP_SPEED: f32 = 290.0;
const SLIME_SPEED: f32 = 25.0;
/// Just below the bottom of the map.
const PIT_DEPTH: f32 = 240.0;
const INK: Color = Color::hex(0x2b2340);
const LATE_JUMP_SECONDS: f32 = 0.1;

/// An example has no build.rs of its own. In a game this is `res::all()`.
fn assets() -> Assets {
    Assets::from_files([
        ("level.tmx", &include_bytes!("assets/level.tmx")[..]),
        ("tiles.tsx", include_bytes!("assets/tiles.tsx")),
        ("tiles.png", include_bytes!("assets/tiles.png")),
    ])
}

fn tile(tiles: &Image, frame: usize) -> ImageSprite {
    let mut sprite = ImageSprite::new(tiles).with_grid(8, 3).with_filter(Filter::Nearest);
    sprite.goto_frame(frame);
    sprite
}

fn walker(tiles: &Image) -> MovingEntity<ImageSprite> {
    let motion = Motion::new().with_mover(Gravity::new(GRAVITY)).with_mover(Slide::platformer());
    MovingEntity::new(tile(tiles, 0), motion)
}

/// A box that stands on the bottom of a tile.
fn hitbox(width: f32, height: f32) -> Collider {
    Collider::new(Shape::rect(Rect::new(-width / 2.0, 8.0 - height, width, height)))
}

struct Hero {
    body: MovingEntity<ImageSprite>,
    start: Vec2,
    coins: u32,
}

#[entity(extends(body: MovingEntity<ImageSprite>), implements(Collidable))]
impl Entity for Hero {
    fn on_attach(&mut self, cx: &mut Context) {
        self.body.on_attach(cx);
        self.start = self.position();
        cx.attach(cx.me(), hitbox(8.0, 14.0));
    }

    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        self.steer(cx.controls());
        if self.position().y > PIT_DEPTH {
            self.die(cx);
        }
        Activity::Awake
    }
}

impl Collidable for Hero {
    fn on_collision(&mut self, hit: &Collision, cx: &mut Context) {
        if hit.phase == CollisionPhase::Enter {
            self.meet(hit.other, cx);
        }
    }
}

impl Hero {
    fn new(tiles: &Image) -> Self {
        Self { body: walker(tiles), start: Vec2::ZERO, coins: 0 }
    }

    fn steer(&mut self, controls: &Controls) {
        let run = controls.direction("run").x;
        let motion = self.motion_mut();
        let in_air = motion.mover::<Slide>().map_or(0.0, Slide::seconds_in_air);
        let can_jump = in_air < LATE_JUMP_SECONDS && motion.velocity.y >= 0.0;
        motion.velocity.x = run * RUN_SPEED;
        if can_jump && controls.was_pressed("jump") {
            motion.velocity.y = -JUMP_SPEED;
        } else if motion.velocity.y < 0.0 && controls.was_released("jump") {
            // Letting go early makes a shorter hop.
            motion.velocity.y /= 2.0;
        }
        if run != 0.0 {
            self.set_flip_x(run < 0.0);
        }
        self.play(ImageAnimation::new(match (can_jump, run == 0.0) {
            (true, true) => 0..1,
            (true, false) => 1..3,
            (false, _) => 3..4,
        }));
    }

    fn meet(&mut self, other: EntityId, cx: &mut Context) {
        // Its class in Tiled. The tileset gives coins, spikes and the flag their trigger shapes.
        match cx.component::<MapObject>(other).map_or("", MapObject::class) {
            "Coin" => {
                self.coins += 1;
                if let Some(label) = cx.find_mut::<TextSprite>("coins") {
                    label.set_text(self.coins.to_string());
                }
                pop(other, cx);
            }
            "Slime" if self.motion().velocity.y > 0.0 => {
                self.motion_mut().velocity.y = -JUMP_SPEED * 0.7;
                pop(other, cx);
            }
            "Slime" | "Spikes" => self.die(cx),
            "Flag" => cx.push_dialog(victory(self.coins)),
            _ => {}
        }
    }

    fn die(&mut self, cx: &mut Context) {
        let me = cx.me().cast();
        self.set_tint(Color::hex(0xff5555));
        cx.set_paused(me, true);
        cx.service_mut::<FollowCamera>().expect("the level adds it").shake(3.0, 0.3);
        // A timer of the hero's own would be paused too, so this one is the scene's.
        cx.with_context(|cx| cx.after(0.7, move |cx| cx.lend(me, Self::respawn)));
    }

    fn respawn(&mut self, cx: &mut Context) {
        self.set_position(self.start);
        self.set_tint(Color::WHITE);
        self.motion_mut().velocity = Vec2::ZERO;
        cx.skip_interpolation(cx.me());
        cx.set_paused(cx.me(), false);
    }
}

/// Takes a thing out of play at once, and lets it swell and fade.
fn pop(id: EntityId, cx: &mut Context) {
    cx.detach::<Collider>(id);
    let swell = Tween::scale_to(Vec2::splat(1.8), 0.2).alongside(Tween::fade_out(0.2));
    cx[id].expect::<dyn Animatable>().add_animation(swell.then(Tween::remove()));
}

/// Walks until it meets a wall, and then turns round.
struct Slime {
    body: MovingEntity<ImageSprite>,
}

#[entity(extends(body: MovingEntity<ImageSprite>))]
impl Entity for Slime {
    fn on_attach(&mut self, cx: &mut Context) {
        self.body.on_attach(cx);
        self.play(ImageAnimation::new([4, 5]).with_frame_delay(0.2));
        self.motion_mut().velocity.x = -SLIME_SPEED;
        cx.attach(cx.me(), hitbox(12.0, 9.0));
        self.listen(cx, 0, |slime, bump: &mut Bump, _| {
            if bump.normal.x.abs() > 0.5 {
                slime.motion_mut().velocity.x = bump.normal.x.signum() * SLIME_SPEED;
                slime.set_flip_x(bump.normal.x > 0.0);
            }
        });
    }
}

fn label(text: &str, size: f32) -> TextSprite {
    TextSprite::new(text).with_font_size(size).with_outline(1.0, INK)
}

fn level(cx: &mut Context) {
    let assets = assets();
    let tiles: Image = assets.load("tiles.png").expect("the tiles should load");
    let map: TiledMap = assets.load("level.tmx").expect("the level should load");
    add_hud(&tiles, cx);

    let slime_tiles = tiles.clone();
    let factory = Factory::new(assets)
        .with_entity("Hero", move |()| Hero::new(&tiles))
        .with_entity("Slime", move |()| Slime { body: walker(&slime_tiles) });
    cx.spawn_map(&map, cx.root(), &factory).expect("the level's objects should be known");
    let (hero, _) = cx.all::<Hero>().next().expect("the level should have a hero");
    let camera = FollowCamera::new(hero).with_smoothing(0.1).with_dead_zone(vec2(24.0, 64.0));
    cx.add_service(camera.with_bounds(map.bounds()));
}

fn add_hud(tiles: &Image, cx: &mut Context) {
    let purse = cx.add_to(cx.hud(), Layout::row().with_gap(2.0));
    cx.attach(purse, Anchored::to(Anchor::TOP_LEFT).with_margin(6.0));
    cx.add_to(purse, tile(tiles, 8));
    let coins = cx.add_to(purse, label("0", 11.0));
    cx.set_name(coins, "coins");

    let hint = cx.add_to(cx.hud(), label("Run: ← →, A D or stick     Jump: Space or ▲", 7.0));
    cx.attach(hint, Anchored::to(Anchor::BOTTOM).with_margin(6.0));
    let stick = cx.add_to(cx.hud(), VirtualStick::fixed("run").with_radius(18.0));
    cx.attach(stick, Anchored::to(Anchor::BOTTOM_LEFT));
    let disc = ShapeSprite::circle(18.0).with_fill(Color::WHITE.with_alpha(0.3));
    let jump = cx.add_to(cx.hud(), ActionButton::new("jump", disc));
    cx.attach(jump, Anchored::to(Anchor::BOTTOM_RIGHT).with_margin(8.0));
    cx.add_to(jump, label("▲", 14.0));
}

fn victory(coins: u32) -> impl Screen {
    move |cx: &mut Context| {
        let menu = cx.add(Layout::column().with_padding(10.0).with_background(INK));
        cx.attach(menu, Anchored::to(Anchor::CENTER));
        cx.add_to(menu, label("You made it!", 16.0));
        cx.add_to(menu, label(&format!("Coins: {coins}"), 10.0));
        let again = Button::new("Play again", |_, cx| {
            cx.with_transition(Fade::through(INK, 0.5)).replace_all_screens(level);
        });
        let again = cx.add_to(menu, again);
        cx.focus(again);
    }
}

fn app() -> App {
    let controls = Controls::new()
        .with_direction("run", [Input::ARROWS, Input::WASD, Input::LEFT_STICK, Input::DPAD])
        .with_action("jump", [Key::Space.into(), PadButton::South.into()]);
    App::new("Platformer", level)
        .with_size(vec2(320.0, 180.0))
        .with_window_size(960, 540)
        .with_scaling(Scaling::Expand)
        .with_controls(controls)
        .with_shared(Theme::default().scaled(0.5))
}

fn main() -> footlight::Result<()> {
    app().run_with(Flags::from_args())
}

#[cfg(test)]
mod tests;
