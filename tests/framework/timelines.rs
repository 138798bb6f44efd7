//! Cut-out characters: timelines, their state machines, and children behind their parents.

use footlight::prelude::*;
use footlight::{Animator, Assets, Factory, Timeline};

use crate::kinds::{factory_with, spawn_text};
use crate::physics::assert_within;
use crate::snapshots::assert_plays_on;
use crate::support::*;

pub const PUPPET: &str = include_str!("../samples/puppet.timeline.ron");

struct Puppet {
    scene: Scene,
    body: Handle<Sprite>,
    hand: Handle<Sprite>,
    log: Log,
}

impl Puppet {
    fn new(text: &str) -> Self {
        let factory = factory_with(&[("b.timeline.ron", text)]);
        let (mut scene, log) = (Scene::new(), Log::default());
        let body = scene.add(Sprite::new());
        let arm = scene.add_to(body, Group::new());
        let hand = scene.add_to(arm, Sprite::new().with_rotation(-1.0));
        scene.set_name(arm, "arm");
        scene.set_name(hand, "hand");
        scene.attach(body, Health::new(10.0));
        let heard = log.clone();
        scene.listen_to(body, 0, move |signal: &mut Signal, _| heard.note(signal.name()));
        let timeline: Timeline = factory.assets().load("b.timeline.ron").unwrap();
        scene.attach(body, Animator::new(timeline, &factory));
        Self { scene, body, hand, log }
    }

    fn animator(&mut self) -> &mut Animator {
        self.scene.component_mut(self.body).unwrap()
    }

    fn angle_after(&mut self, seconds: f32) -> f32 {
        self.scene.advance(seconds);
        self.scene[self.hand].rotation()
    }
}

#[test]
fn keys_of_every_type_are_followed_with_their_easing() {
    let mut puppet = Puppet::new(
        r##"(start: "a", clips: {"a": (seconds: 1, tracks: {
            "position": [(0, (0, 0)), (1, (8, -4), QuadIn)],
            "tint": [(0, "#000000"), (1, "#ff0000")],
            "z": [(0, 1), (0.5, 7)],
            "Health.max": [(0.25, 10), (0.75, 20)],
            "arm/hand/visible": [(0, true), (0.5, false)],
        })})"##,
    );
    for quarter in 1..=5 {
        let Puppet { scene, body, hand, .. } = &mut puppet;
        scene.advance(0.25);
        let time = (quarter as f32 / 4.0).min(1.0);
        assert_near(scene[*body].position(), vec2(8.0, -4.0) * time * time);
        assert_within(scene[*body].tint().r, time, 0.003);
        assert_eq!(scene.z(*body), Some(if time < 0.5 { 1 } else { 7 }));
        let max = scene.component::<Health>(*body).unwrap().max();
        assert_eq!(max, (5.0 + 20.0 * time).min(20.0));
        assert_eq!(scene[*hand].is_visible(), time < 0.5);
    }
}

#[test]
fn a_loop_leads_back_to_its_first_key_and_sends_each_signal_once_a_lap() {
    for frames in [1, 7, 180] {
        let mut puppet = Puppet::new(
            r#"(start: "a", clips: {"a": (seconds: 1, looping: true,
                tracks: {"arm/hand/rotation": [(0, 0), (0.5, 2)]},
                signals: [(0.5, "right"), (0, "left")],
            )})"#,
        );
        (0..frames).for_each(|_| puppet.scene.advance(0.24 / frames as f32));
        puppet.animator().speed = 10.0;
        assert_within(puppet.angle_after(0.251), 1.0, 1e-3);
        assert_eq!(puppet.log.take(), "left, right, left, right, left, right");
    }
}

#[test]
fn clips_cross_fade_and_a_field_that_is_let_go_returns() {
    let mut puppet = Puppet::new(
        r#"(start: "up", clips: {
            "up": (seconds: 0, tracks: {"arm/hand/rotation": [(0, 1)]}),
            "down": (seconds: 0, tracks: {"arm/hand/rotation": [(0, 3)]}),
            "limp": (seconds: 0),
        })"#,
    );
    assert_eq!(puppet.angle_after(0.1), 1.0);
    puppet.animator().fade = 0.4;
    for (clip, angles) in [("down", [1.5, 2.0, 2.5, 3.0]), ("limp", [2.0, 1.0, 0.0, -1.0])] {
        for angle in angles {
            puppet.animator().play(clip);
            assert_within(puppet.angle_after(0.1), angle, 1e-4);
        }
    }
    puppet.scene.advance(0.1);
    puppet.scene[puppet.hand].set_rotation(5.0);
    assert_eq!(puppet.angle_after(0.1), 5.0);
}

#[test]
fn the_state_machine_follows_variables_fields_signals_and_ends() {
    let mut puppet = Puppet::new(PUPPET);
    let mut clip_after = |change: &dyn Fn(&mut Puppet), seconds| {
        change(&mut puppet);
        run_for(&mut puppet.scene, seconds);
        puppet.animator().clip().unwrap().to_owned()
    };
    assert_eq!(clip_after(&|it| it.animator().set("pace", 0.0), 0.1), "idle");
    assert_eq!(clip_after(&|it| it.animator().set("pace", 2.0), 0.1), "walk");
    assert_eq!(clip_after(&|it| it.scene.send(it.body, Signal::new("greet")), 0.4), "wave");
    assert_eq!(clip_after(&|it| it.animator().set("pace", false), 0.2), "idle");
    assert_eq!(clip_after(&|it| it.scene.send(it.body, Damage::new(8.0)), 0.1), "limp");
}

#[test]
fn the_state_machine_chooses_among_a_sheets_animations() {
    let sheet = r#"{"frames": [
        {"filename": "0", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 100},
        {"filename": "1", "frame": {"x": 8, "y": 0, "w": 8, "h": 8}, "duration": 100},
        {"filename": "2", "frame": {"x": 0, "y": 8, "w": 8, "h": 8}, "duration": 100}
    ], "meta": {"image": "page.png", "frameTags": [
        {"name": "stand", "from": 0, "to": 0, "direction": "forward"},
        {"name": "jump", "from": 1, "to": 2, "direction": "forward"}
    ]}}"#;
    let rules = r#"(start: "stand", transitions: [
        (to: "jump", when: [Signal("jump")]), (from: ["jump"], to: "stand", when: [Ended]),
    ])"#;
    let factory = factory_with(&[("a.json", sheet), ("b.timeline.ron", rules)]);
    let mut scene = Scene::new();
    let text =
        r#"ImageSprite(sheet: "a.json", components: [Animator(timeline: "b.timeline.ron")])"#;
    let frog = spawn_text(&factory, text, &mut scene).cast::<ImageSprite>();
    scene.advance(FRAME);
    scene.send(frog, Signal::new("jump"));
    let frames = [0.05, 0.1, 0.1, 0.5].map(|seconds| {
        run_for(&mut scene, seconds);
        scene[frog].frame()
    });
    assert_eq!(frames, [1, 2, 0, 0]);
}

#[test]
fn a_broken_file_is_refused_with_its_place_and_cause() {
    let load = |clip: &str| {
        let text = format!("(clips: {{\n\"a\": ({clip})}})");
        Assets::from_files([("b.timeline.ron", text)]).load::<Timeline>("b.timeline.ron")
    };
    for (clip, cause) in [
        ("seconds: -1", "`seconds` must be at least 0"),
        ("seconds: 0, looping: true", "`seconds` must be at least 0.01"),
        ("secnds: 1", "secnds"),
        (r#"seconds: 1, tracks: {"z": []}"#, "a track needs a key"),
        (r#"seconds: 1, tracks: {"z": [(1, 0), (0, 0)]}"#, "in order of time"),
        (r#"seconds: 1, tracks: {"z": [(2, 0)]}"#, "a key of \"z\" is not within its 1 seconds"),
        (r#"seconds: 1, tracks: {"z": [(0, 0, Wobbly)]}"#, "Wobbly"),
        (r#"seconds: 1, tracks: {"z": [(0)]}"#, "a key such as"),
        (r#"seconds: 1, signals: [(3, "late")]"#, "the signal \"late\" is not within"),
    ] {
        let message = load(clip).unwrap_err().to_string();
        assert!(message.starts_with("b.timeline.ron:") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_name_that_fits_nothing_fails_once() {
    for (text, cause) in [
        (r#"(start: "a", clips: {"a": (seconds: 1, tracks: {"leg/z": [(0, 1)]})})"#, "no entity"),
        (r#"(start: "a", clips: {"a": (seconds: 1, tracks: {"alfa": [(0, 1)]})})"#, "alfa"),
        (r#"(start: "wlak", clips: {"walk": (seconds: 1)})"#, "wlak"),
    ] {
        let (factory, mut game) = (factory_with(&[("b.timeline.ron", text)]), empty_game());
        let error = game.expect_failure(|game| {
            let text = r#"Sprite(components: [Animator(timeline: "b.timeline.ron")])"#;
            game.with_context(|cx| spawn_text(&factory, text, cx));
            game.frame(FRAME);
        });
        let message = error.to_string();
        assert!(message.starts_with("b.timeline.ron: ") && message.contains(cause), "{message}");
        game.advance(0.1);
    }
}

#[test]
fn a_puppet_plays_on_from_the_middle_of_a_fade() {
    fn begin(factory: &Factory, cx: &mut Context) {
        let text = r#"Sprite(position: (50, 50), components: [
            Health(max: 10), Animator(timeline: "b.timeline.ron", fade: 0.5, variables: {"pace": 2}),
        ], children: [
            Group(name: "arm", behind_parent: true, children: [ImageSprite(name: "hand", image: "page.png")]),
        ])"#;
        let body = spawn_text(factory, text, cx);
        assert!(cx.children(body).all(|arm| cx.is_behind_parent(arm)));
    }
    assert_plays_on(&factory_with(&[("b.timeline.ron", PUPPET)]), 9, |_, _| {}, begin);
}

#[test]
fn a_child_behind_its_parent_is_drawn_and_touched_in_that_order() {
    let (mut game, log) = (empty_game(), Log::default());
    let limb = |side, color, name: &'static str| {
        let log = log.clone();
        TouchButton::new(Painter::square(side, color), move |_, _| log.note(name))
    };
    let arm = game.with_context(|cx| {
        cx.add(Painter::square(200.0, Color::WHITE));
        let body = cx.add(limb(20.0, RED, "body").at(vec2(50.0, 50.0)));
        let arm = cx.add_to(body, limb(60.0, GREEN, "arm"));
        cx.add_to(arm, limb(40.0, BLUE, "hand"));
        arm
    });
    for (is_behind, middle, tapped) in [(true, RED, "body"), (false, BLUE, "hand")] {
        game.with_context(|cx| cx.set_behind_parent(arm, is_behind));
        assert_eq!([50, 65, 75].map(|x| color_at(&mut game, x, 50)), [middle, BLUE, GREEN]);
        game.tap(vec2(50.0, 50.0));
        assert_eq!(log.take(), tapped);
        game.advance(1.0);
    }
}
