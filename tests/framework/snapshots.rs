//! A scene that is saved and restored plays on as if it never had been.

use std::cell::RefCell;
use std::rc::Rc;

use footlight::glam::ivec2;
use footlight::prelude::*;
use footlight::{
    Body, Document, Factory, FollowCamera, Inspect, Random, Saves, TileMap, Transient, World,
};

use crate::kinds::*;
use crate::support::*;
use crate::village;

pub const SLOT: &str = "level";

const RAT: &str = r#"MovingSprite(image: "page.png", grid: (2, 2), animation: (frames: [0, 1, 2, 3], frame_delay: 0.07),
    components: [
        Health(max: 9), Collider(shape: Circle(radius: 6)), Motion(bounds: Bounce(0, 0, 100, 100)),
        Wander(speed: 40), Separate(radius: 9, speed: 20), Reaction(on: "death", signal: "gone"),
        Tween(steps: [ScaleTo(to: (0.5, 0.5), seconds: 0.7, easing: BackOut), Forever([Yoyo([FadeTo(to: 0.5, seconds: 0.3)])])]),
    ],
    children: [TextSprite(name: "tag", text: "rat", font_size: 8, components: [Typewriter(per_second: 2)])],
)"#;

/// It spawns rats, and has a child, a timer and a listener from its hook.
#[derive(Inspect)]
pub struct Nest {
    #[inspect(base)]
    sprite: ImageSprite,
    #[inspect(state)]
    pub young: Vec<EntityId>,
    #[inspect(state)]
    pub pulses: u32,
}

#[entity(extends(sprite: ImageSprite))]
impl Entity for Nest {
    fn on_attach(&mut self, cx: &mut Context) {
        let halo = cx.add_to(cx.me(), ShapeSprite::circle(7.0).with_fill(BLUE.with_alpha(0.5)));
        cx.attach(cx.me(), Repeater::new(Signal::new("hatch").with_payload(12.0), 0.4));
        cx.every(0.3, move |cx| cx[halo].move_by(vec2(1.0, 0.0)));
        self.listen(cx, 0, |nest, signal: &mut Signal, cx| {
            let (rat, reach) =
                (cx.shared::<Factory>().load("rat.ron").unwrap(), signal.payload::<f32>().unwrap());
            let place = nest.position() + cx.random().point_in(Rect::new(0.0, 0.0, reach, reach));
            nest.young.push(cx.spawn(&rat, cx.root(), place));
            nest.pulses += 1;
        });
    }
}

/// It bites the nest's young in turn.
#[derive(Inspect)]
pub struct Cat {
    nest: Handle<Nest>,
    #[inspect(state)]
    steps: usize,
}

impl Drone for Cat {
    fn fixed_update(&mut self, _: DroneId, cx: &mut Context) {
        self.steps += 1;
        let young = cx.get(self.nest).map(|nest| nest.young.clone()).unwrap_or_default();
        if self.steps.is_multiple_of(25)
            && let Some(&rat) = cx.random().pick(&young)
            && let Some(health) = cx.component::<Health>(rat)
        {
            if health.current() < 5.0 {
                cx.remove(rat);
            } else {
                cx.send(rat, Damage::new(5.0));
            }
            cx.resource_mut::<Bites>().0 += 1;
            cx.service_mut::<FollowCamera>().unwrap().shake(2.0, 0.3);
            cx.service_mut::<FollowCamera>().unwrap().zoom_to(1.2, 5.0);
        }
    }
}

#[derive(Inspect)]
pub struct Bites(pub u32);

pub fn factory() -> Factory {
    let factory = factory_with(&[("rat.ron", RAT)]);
    factory.with_kind::<Nest>("Nest").with_kind::<Cat>("Cat").with_kind::<Bites>("Bites")
}

pub fn fill(factory: &Factory, cx: &mut Context) {
    cx.set_resource(Bites(0));
    let nest =
        spawn_text(factory, r#"Nest(name: "nest", image: "red.png", position: (40, 40))"#, cx);
    cx.add_drone(Cat { nest: nest.cast(), steps: 0 });
    let guard = spawn_text(
        factory,
        r#"MovingText(text: "g", position: (50, 50), components: [
            FollowPath(points: [(0, 0), (20, 0), (0, 20)], speed: 30, looping: true),
            Spring(goal: RotateTo(2), frequency: 0.5, damping: 0.2),
            Delay(signal: "late", seconds: 2.5),
        ], children: [ParticleEmitter(image: "red.png", rate: 20, speed: (5, 30), size: (0.2, 0.4), world_space: true)])"#,
        cx,
    );
    cx.add_service(FollowCamera::new(guard).with_smoothing(0.3));
    cx.camera_mut().zoom = 0.9;
}

pub fn game_with(
    factory: &Factory,
    saves: &Saves,
    enter: impl Fn(&mut Context) + 'static,
) -> Harness {
    let app = App::new("Test", enter).with_size(vec2(100.0, 100.0)).with_controls(controls());
    Harness::new(app.with_service(saves.clone()).with_shared(factory.clone()))
}

/// What `call` hands to its continuation.
fn outcome<T: 'static>(
    game: &mut Harness,
    call: impl FnOnce(&Factory, &mut Context, Box<dyn FnOnce(T, &mut Context)>),
) -> T {
    let shared = Rc::new(RefCell::new(None));
    let place = Rc::clone(&shared);
    game.with_context(|cx| {
        let factory = cx.shared::<Factory>().clone();
        call(&factory, cx, Box::new(move |outcome, _| *place.borrow_mut() = Some(outcome)));
    });
    shared.take().expect("the scene has come to rest")
}

pub fn save(game: &mut Harness) -> footlight::Result<()> {
    outcome(game, |factory, cx, then| factory.save(cx, SLOT, then))
}

pub fn restore(game: &mut Harness) -> footlight::Result<bool> {
    outcome(game, |factory, cx, then| factory.restore(cx, SLOT, then))
}

pub fn play(game: &mut Harness, frames: usize) {
    // Frames and steps do not line up.
    (0..frames).for_each(|_| game.frame(0.021));
}

/// All but the ids of entities that are gone, which differ from stage to stage.
pub fn state(game: &mut Harness) -> String {
    game.with_context(|cx| {
        let factory = cx.shared::<Factory>().clone();
        let roots: [Document; 2] =
            [cx.root(), cx.hud()].map(|root| factory.describe(cx, root).unwrap());
        let next = cx.random().clone().bits();
        let text = format!("{roots:#?} {:?} {} {next}", cx.camera(), cx.elapsed());
        let is_dead_id = |word: &&str| word.trim_start_matches(['[', '(']).starts_with('#');
        Vec::from_iter(text.split(' ').filter(|word| !is_dead_id(word))).join(" ")
    })
}

#[track_caller]
pub fn assert_same(a: &mut Harness, b: &mut Harness) {
    let (first, second) = (state(a), state(b));
    if let Some(line) = first.lines().zip(second.lines()).position(|(a, b)| a != b) {
        let around = |text: &str| {
            Vec::from_iter(text.lines().skip(line.saturating_sub(12)).take(14)).join("\n")
        };
        panic!("{}\nis not\n{}", around(&first), around(&second));
    }
    assert!(a.screenshot().pixels() == b.screenshot().pixels());
    assert_eq!(a.with_context(|cx| cx.take_error()).or(b.with_context(|cx| cx.take_error())), None);
}

/// Plays `n` frames, restores in a new stage, and plays both on. `enter` is what each stage begins with.
pub fn assert_plays_on(
    factory: &Factory,
    n: usize,
    enter: fn(&Factory, &mut Context),
    begin: fn(&Factory, &mut Context),
) {
    let saves = Saves::in_memory();
    let start = || game_with(factory, &saves, move |cx| enter(&cx.shared::<Factory>().clone(), cx));
    let (mut straight, mut restored) = (start(), start());
    straight.with_context(|cx| begin(factory, cx));
    play(&mut straight, n);
    save(&mut straight).unwrap();
    assert_eq!(restore(&mut restored), Ok(true));
    for frames in [0, 1, 90] {
        play(&mut straight, frames);
        play(&mut restored, frames);
        assert_same(&mut straight, &mut restored);
    }
}

#[test]
fn n_frames_a_snapshot_and_m_more_equal_n_plus_m() {
    for n in [0, 1, 19, 20, 67, 150] {
        assert_plays_on(&factory(), n, |_, _| {}, fill);
        assert_plays_on(&factory(), n, fill, |_, _| {});
    }
}

#[test]
fn a_quickload_goes_back_any_number_of_times() {
    let (factory, saves) = (factory(), Saves::in_memory());
    let start = || game_with(&factory, &saves, |cx| fill(&cx.shared::<Factory>().clone(), cx));
    let (mut straight, mut game) = (start(), start());
    play(&mut straight, 130);
    play(&mut game, 70);
    for _ in 0..3 {
        save(&mut game).unwrap();
        play(&mut game, 45);
        assert_eq!(restore(&mut game), Ok(true));
        play(&mut game, 20);
    }
    assert_same(&mut straight, &mut game);
    let bites = |game: &Harness| game.scene().resource::<Bites>().0;
    assert!(bites(&game) == bites(&straight) && bites(&game) > 2);
}

#[test]
fn every_built_in_kind_plays_on() {
    fn zoo(factory: &Factory, cx: &mut Context) {
        let rigid = |part: &&&str| !part.starts_with("Body") && !part.starts_with("Joint");
        let parts = PARTS
            .iter()
            .filter(rigid)
            .map(|part| format!("MovingText(text: \"abc\", components: [{part}])"));
        for text in ENTITIES.iter().map(|text| text.to_string()).chain(parts) {
            let (entity, place) = (
                spawn_text(factory, &text, cx),
                cx.random().point_in(Rect::new(0.0, 0.0, 99.0, 99.0)),
            );
            cx[entity]
                .as_transformable_mut()
                .into_iter()
                .for_each(|placed| placed.set_position(place));
        }
    }
    assert_plays_on(&factory(), 23, |_, _| {}, zoo);
    assert_plays_on(&factory(), 23, zoo, |_, _| {});
}

#[test]
fn a_touch_that_goes_on_is_not_entered_again() {
    let (factory, saves, log) = (factory(), Saves::in_memory(), Log::default());
    let start = || {
        let log = log.clone();
        game_with(&factory, &saves, move |cx| {
            let disc = || Collider::new(Shape::circle(Vec2::ZERO, 5.0));
            let post = cx.add(Sprite::new().at(vec2(15.0, 0.0)));
            let walker = cx
                .add(MovingEntity::new(Group::new(), Motion::new().with_velocity(vec2(20.0, 0.0))));
            cx.attach(post, disc());
            cx.attach(walker, disc());
            let log = log.clone();
            cx.listen_to(post, 0, move |hit: &mut Collision, _| {
                if hit.phase != CollisionPhase::Stay {
                    log.note(format!("{:?}", hit.phase));
                }
            });
        })
    };
    let mut game = start();
    game.advance(0.5);
    save(&mut game).unwrap();
    let mut game = start();
    restore(&mut game).unwrap();
    game.advance(2.0);
    assert_eq!(log.take(), "Enter, Exit");
}

/// The solver's contacts are not kept, so it begins them anew.
#[test]
fn bodies_and_joints_play_on_within_a_unit() {
    const YARD: &str = r#"Group(children: [
        Sprite(position: (50, 95), components: [Body(kind: Fixed, shape: Rect(-500, 0, 1000, 10))]),
        Sprite(name: "ball", position: (0, 10), components: [Body(shape: Circle(radius: 5), restitution: 0.6, velocity: (20, 0))]),
        Sprite(name: "lower", position: (200, 85), components: [Body(shape: Rect(-10, -10, 20, 20))]),
        Sprite(name: "upper", position: (202, 60), components: [Body(shape: Rect(-10, -10, 20, 20))]),
        Sprite(name: "bob", position: (-100, 0), components: [Body(shape: Circle(radius: 5))]),
    ])"#;
    let (factory, saves) = (factory(), Saves::in_memory());
    for n in [10, 40, 200] {
        let [mut straight, mut restored] = [(); 2].map(|()| game_with(&factory, &saves, |_| {}));
        straight.with_context(|cx| {
            spawn_text(&factory, YARD, cx);
            let (bob, world) = (cx.named("bob").unwrap(), cx.root());
            cx.attach(bob, footlight::Joint::revolute(world, vec2(-60.0, 0.0)));
        });
        play(&mut straight, n);
        save(&mut straight).unwrap();
        restore(&mut restored).unwrap();
        play(&mut straight, 95);
        play(&mut restored, 95);
        for name in ["ball", "lower", "upper", "bob"] {
            let [a, b] = [&straight, &restored]
                .map(|game| game.scene().find::<Sprite>(name).unwrap().position());
            assert!(a.distance(b) < 1.0, "after {n}, {name} is at {b} and not {a}");
        }
        assert_eq!(restored.scene().all_with::<Body>().count(), 5);
    }
}

#[test]
fn a_world_keeps_its_area_people_and_edited_tiles() {
    let (assets, saves) = (
        village::assets(
            r#"(name: "Ada", speed: 10, prefab: Sprite(), schedule: {"06:00": "farm/a", "17:51": "inn/B"})"#,
        ),
        Saves::in_memory(),
    );
    let factory = Factory::new(assets.clone());
    let start = || {
        let assets = assets.clone();
        game_with(&factory, &saves, move |cx| {
            let world = World::new(
                assets.load::<footlight::WorldPlan>("world.ron").unwrap(),
                cx.shared::<Factory>().clone(),
            );
            cx.set_shared(world.unwrap());
            let hero = cx.add(Sprite::new());
            cx.set_name(hero, "hero");
            cx.enter_area("inn/t", hero).unwrap();
        })
    };
    let (mut straight, mut restored) = (start(), start());
    let wall = ivec2(0, 4);
    straight.with_context(|cx| cx.find_mut::<TileMap>("Walls").unwrap().set_tile(wall, None));
    play(&mut straight, 100);
    save(&mut straight).unwrap();
    restore(&mut restored).unwrap();
    assert!(restored.scene().find::<TileMap>("Walls").unwrap().tile(wall).is_none());
    play(&mut straight, 1_500);
    play(&mut restored, 1_500);
    assert_same(&mut straight, &mut restored);
}

#[test]
fn what_cannot_be_stored_is_named_until_it_is_marked_transient() {
    struct Secret;
    impl Component for Secret {}
    let blink = || Tween::new(9.0, |look: &mut dyn Renderable, way| look.set_alpha(way));
    type Trouble = fn(&mut Context);
    let troubles: [(Trouble, &str); 6] = [
        (|cx| _ = cx.add(Bare), "`Bare`: its type is not a kind"),
        (|cx| cx.attach(cx.named("host").unwrap(), Secret), "`Secret` of `Sprite` \"host\""),
        (|cx| _ = cx.after(9.0, |_| {}), "a closure's timer"),
        (|cx| _ = cx.add(Button::new("Go", |_, _| {})), "`on_click` holds a closure"),
        (|cx| _ = cx.add(ImageSprite::new(plain_image(1, 1, RED))), "`image` holds"),
        (|cx| cx.set_resource(7_u8), "`u8`"),
    ];
    let start = |saves: &Saves| {
        game_with(&factory(), saves, |cx| {
            let host = cx.add(Sprite::new());
            cx.set_name(host, "host");
        })
    };
    for (trouble, expected) in troubles {
        let saves = Saves::in_memory();
        let mut game = start(&saves);
        game.with_context(trouble);
        let message = save(&mut game).unwrap_err().to_string();
        assert!(message.contains(expected) && saves.slots() == Ok(vec![]), "{message}");

        let mut game = start(&saves);
        game.with_context(|cx| cx.transient(trouble));
        assert_eq!((save(&mut game), restore(&mut game)), (Ok(()), Ok(true)));
    }
    let mut game = start(&Saves::in_memory());
    game.with_context(|cx| cx.add(Sprite::new().with_animation(Transient::new(blink()))));
    save(&mut game).unwrap();
    game.with_context(|cx| cx.add(Sprite::new().with_animation(blink())));
    assert!(save(&mut game).unwrap_err().to_string().contains("`Tween` of `Sprite`"));
}

#[test]
fn an_empty_slot_restores_nothing() {
    let mut game = game_with(&factory(), &Saves::in_memory(), |cx| _ = cx.add(Sprite::new()));
    assert_eq!((restore(&mut game), game.scene().count::<Sprite>()), (Ok(false), 1));
}

/// A level with a clock, that resumes.
fn level(cx: &mut Context) {
    let hand = cx.add(Sprite::new().with_animation(Tween::rotate_by(1.0, 1.0).forever()));
    cx.set_name(hand, "hand");
    cx.shared::<Factory>().clone().resume(cx, SLOT, |_, _| {});
}

#[test]
fn a_screen_resumes_from_its_last_pause_until_it_is_left() {
    let saves = Saves::in_memory();
    let launch = || {
        let mut game = game_with(&factory(), &saves, |_| {});
        game.with_context(|cx| cx.push_screen(level));
        game.frame(0.0);
        game
    };
    let turned = |game: &Harness| game.scene().find::<Sprite>("hand").unwrap().rotation().round();
    let mut game = launch();
    game.advance(2.0);
    game.pause();
    game.resume();
    game.advance(1.0);
    std::mem::forget(game);

    let mut game = launch();
    assert_eq!(turned(&game), 2.0);
    game.advance(1.0);
    game.with_context(|cx| cx.push_dialog(|_: &mut Context| {}));
    game.advance(1.0);
    drop(game);

    let mut game = launch();
    assert_eq!(turned(&game), 3.0);
    game.back();
    assert_eq!((saves.slots(), turned(&launch())), (Ok(vec![]), 0.0));
}

#[test]
fn a_random_source_and_a_health_go_through_serde() {
    let mut random = Random::new(7);
    random.bits();
    let mut copy: Random = serde_json::from_str(&serde_json::to_string(&random).unwrap()).unwrap();
    assert_eq!(copy.bits(), random.bits());

    let mut health = Health::new(10.0);
    health.set_current(4.0);
    let copy: Health = serde_json::from_str(&serde_json::to_string(&health).unwrap()).unwrap();
    assert_eq!((copy.current(), copy.max()), (4.0, 10.0));
}

#[test]
fn timers_tell_their_time_left() {
    let mut scene = Scene::new();
    let owner = scene.add(Sprite::new());
    let timer = scene.with_context(|cx| cx.after(2.0, |_| {}));
    scene.attach(owner, Delay::new(1_u8, 3.0));
    scene.attach(owner, Repeater::new(1_u8, 0.4));
    run_for(&mut scene, 0.5);
    let left = [
        scene.seconds_left(timer).unwrap(),
        scene.component::<Delay<u8>>(owner).unwrap().seconds_left(&scene),
        scene.component::<Repeater<u8>>(owner).unwrap().seconds_left(&scene),
    ];
    assert_eq!(left.map(|seconds| (seconds * 100.0).round()), [150.0, 250.0, 30.0]);
    run_for(&mut scene, 2.0);
    assert_eq!(scene.seconds_left(timer), None);
}
