//! Plays a game that was given an odd number, and holds it against the game that a rule says it equals.

use std::panic::{AssertUnwindSafe, catch_unwind};

use footlight::prelude::*;
use footlight::{Backend, Body};

use crate::support::*;

pub const TINY: f32 = 1e-40;
pub const ODD: [f32; 9] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -1.0, TINY, 1e20, f32::MAX, f32::MIN];
pub const MIDDLE: Vec2 = vec2(50.0, 50.0);
/// The name of the entity whose place is compared, besides the picture and the sound.
pub const SUBJECT: &str = "subject";
/// A number that every case can take.
const ORDINARY: f32 = 7.0;

pub type Setup = fn(f32, &mut Context);

#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    /// The call panics, and names the number.
    Refused,
    /// The game looks and sounds as if nothing had been added.
    Absent,
    /// The game is the same as with this number.
    CountsAs(f32),
    /// The game is the same as this other one.
    SameAs(fn(&mut Context)),
    /// The rest of the game goes on as it would have.
    Contained,
}

pub struct Case {
    pub name: &'static str,
    pub setup: Setup,
    pub rule: fn(f32) -> Outcome,
}

/// Each is `setup => rule;`, where the rule gives the [`Outcome`] for `x`.
macro_rules! cases {
    (|$x:ident, $cx:ident| $($setup:expr => $rule:expr;)*) => {
        &[$(Case {
            name: stringify!($setup),
            setup: |$x, $cx| _ = ($setup, $cx),
            rule: |$x| { _ = $x; $rule },
        }),*]
    };
}
pub(super) use cases;

pub fn check(backend: Backend, cases: &[Case]) {
    let undisturbed = play(backend, |_| {}).unwrap();
    let mut faults = Vec::new();
    for Case { name, setup, rule } in cases {
        let with = |x| play(backend, |cx| setup(x, cx));
        let (ordinary, mut can_tell) = (with(ORDINARY).unwrap(), None);
        for x in ODD {
            let (outcome, actual) = (rule(x), with(x));
            let expected = match outcome {
                Outcome::Absent => Some(undisturbed.clone()),
                Outcome::CountsAs(number) => Some(with(number).unwrap()),
                Outcome::SameAs(other) => Some(play(backend, other).unwrap()),
                Outcome::Refused | Outcome::Contained => None,
            };
            let is_right = match (&actual, outcome, &expected) {
                (Err(message), Outcome::Refused, _) => message.contains(&x.to_string()),
                (Ok(actual), Outcome::Contained, _) => actual.stone == undisturbed.stone,
                (Ok(actual), _, Some(expected)) => actual.is_like(expected),
                _ => false,
            };
            if !is_right {
                let panic = actual.err().unwrap_or_default();
                faults.push(format!("{name} with {x:?} is not {outcome:?}. {panic}"));
            }
            can_tell = can_tell.max(expected.map(|expected| !ordinary.is_like(&expected)));
        }
        if can_tell == Some(false) {
            faults.push(format!("{name} shows nothing of its number"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// What can be seen of a game after a short while.
#[derive(Clone)]
struct Snapshot {
    picture: Image,
    sound: Vec<[f32; 2]>,
    subject: Option<Vec2>,
    stone: Vec2,
}

impl Snapshot {
    fn is_like(&self, other: &Self) -> bool {
        let is_near = |(a, b): (&f32, &f32)| (a - b).abs() < 1e-4;
        let samples = self.sound.as_flattened().iter();
        self.picture.pixels() == other.picture.pixels()
            && samples.zip(other.sound.as_flattened()).all(is_near)
            && self.subject.zip(other.subject).is_none_or(|(a, b)| a.abs_diff_eq(b, 1e-3))
            && self.stone == other.stone
    }
}

/// A failure is the message of a panic in `setup`. In a debug build the back ends and the physics step
/// assert that all they are given is finite.
fn play(backend: Backend, setup: impl FnOnce(&mut Context)) -> Result<Snapshot, String> {
    let mut game = game_on(backend);
    game.with_context(add_bystanders);
    catch_unwind(AssertUnwindSafe(|| game.with_context(setup)))
        .map_err(|payload| panic_message(&*payload).to_owned())?;
    let run = AssertUnwindSafe(|| {
        let sound = game.record_sound(|game| {
            game.advance(0.05);
            game.drag(MIDDLE, MIDDLE + 20.0, 0.05);
            game.press(Key::Down);
        });
        assert!(sound.as_flattened().iter().all(|sample| sample.is_finite()));
        let place = |name| game.scene().world_position(game.scene().named(name)?);
        let (subject, stone) = (place(SUBJECT), place("stone").unwrap());
        Snapshot { picture: game.screenshot(), sound, subject, stone }
    });
    catch_unwind(run).map_err(|_| "It panics later".into())
}

/// A marker in sight, a floor to run into, and far from them a body that falls.
pub fn add_bystanders(cx: &mut Context) {
    let marker = cx.add(Painter::square(10.0, GREEN).at(MIDDLE));
    cx.set_name(marker, "marker");
    let floor = cx.add(Sprite::new().at(vec2(50.0, 54.0)));
    cx.attach(floor, Collider::new(Shape::rect(Rect::new(-50.0, 0.0, 100.0, 9.0))).solid());
    let stone = cx.add(Sprite::new().at(vec2(-9_000.0, 0.0)));
    cx.set_name(stone, "stone");
    cx.attach(stone, Body::dynamic(Shape::circle(Vec2::ZERO, 4.0)).with_layers(2).with_mask(2));
}
