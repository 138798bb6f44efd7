//! What entities report, and behaviours that a game defines.

use footlight::prelude::*;
use footlight::{CustomBehavior, custom_behaviors};

use crate::support::*;

const SPRITE_BEHAVIORS: [Behavior; 3] =
    [Behavior::Transformable, Behavior::Renderable, Behavior::Animatable];

trait Damageable: Entity {
    fn hurt(&mut self, amount: i32);
    fn health(&self) -> i32;
}

/// Not even an entity's trait, and generic.
trait Holds<T> {
    fn held(&self) -> T;
}

struct Monster(i32);

#[entity(implements(Damageable, Holds<i32>))]
impl Entity for Monster {}

impl Damageable for Monster {
    fn hurt(&mut self, amount: i32) {
        self.0 -= amount;
    }

    fn health(&self) -> i32 {
        self.0
    }
}

impl Holds<i32> for Monster {
    fn held(&self) -> i32 {
        7
    }
}

struct Armoured<T>(T);

#[entity(extends(0: T), implements(Damageable))]
impl<T: Damageable> Entity for Armoured<T> {}

impl<T: Damageable> Damageable for Armoured<T> {
    fn hurt(&mut self, amount: i32) {
        self.0.hurt(amount / 2);
    }

    fn health(&self) -> i32 {
        self.0.health()
    }
}

#[test]
fn has_behavior_agrees_with_every_accessor() {
    let touchable = [&SPRITE_BEHAVIORS[..], &[Behavior::Touchable]].concat();
    let cases: Vec<(Box<dyn Entity>, &[Behavior])> = vec![
        (Box::new(Bare), &[]),
        (Box::new(Plain(Bare)), &[]),
        (Box::new(Sprite::new()), &SPRITE_BEHAVIORS),
        (Box::new(Group::new()), &SPRITE_BEHAVIORS),
        (Box::new(TextSprite::new("")), &SPRITE_BEHAVIORS),
        (Box::new(Plain(ImageSprite::new(plain_image(1, 1, RED)))), &SPRITE_BEHAVIORS),
        (Box::new(TouchButton::new(Bare, |_, _| {})), &[Behavior::Touchable]),
        (Box::new(Plain(TouchButton::new(Sprite::new(), |_, _| {}))), &touchable),
    ];
    for (mut entity, expected) in cases {
        assert_eq!(entity.behaviors(), expected, "{}", entity.type_name());
        let accessors = [
            (
                Behavior::Transformable,
                entity.as_transformable().is_some(),
                entity.as_transformable_mut().is_some(),
            ),
            (
                Behavior::Renderable,
                entity.as_renderable().is_some(),
                entity.as_renderable_mut().is_some(),
            ),
            (
                Behavior::Animatable,
                entity.as_animatable().is_some(),
                entity.as_animatable_mut().is_some(),
            ),
            (
                Behavior::Touchable,
                entity.as_touchable().is_some(),
                entity.as_touchable_mut().is_some(),
            ),
        ];
        for (behavior, shared, mutable) in accessors {
            assert_eq!(
                [entity.has_behavior(behavior), shared, mutable],
                [expected.contains(&behavior); 3]
            );
        }
    }
}

#[test]
fn a_built_in_trait_names_its_built_in_behavior() {
    assert_eq!(Behavior::of::<dyn Touchable>(), Behavior::Touchable);
    assert_ne!(Behavior::of::<dyn Holds<i32>>(), Behavior::of::<dyn Holds<u8>>());
}

#[test]
fn a_custom_behavior_is_reported_inherited_and_overridden() {
    let mut boss: Box<dyn Entity> = Box::new(Plain(Armoured(Monster(100))));
    assert_eq!(format!("{:?}", boss.behaviors()), "[Damageable, Holds<i32>]");
    assert!(!boss.has_behavior(Behavior::of::<dyn Holds<u8>>()));
    assert_eq!(boss.behavior::<dyn Holds<i32>>().unwrap().held(), 7);

    boss.behavior_mut::<dyn Damageable>().unwrap().hurt(20);
    assert_eq!(boss.cast::<Monster>().unwrap().0, 90);
}

#[test]
fn a_scene_is_queried_by_a_custom_behavior() {
    let mut scene = Scene::new();
    let group = scene.add(Group::new());
    scene.add_to(group, Monster(10));
    scene.add_to(scene.hud(), Armoured(Monster(10)));

    scene.for_each_mut::<dyn Damageable>(|_, target| target.hurt(4));
    let found: Vec<_> = scene.all::<dyn Damageable>().map(|(handle, _)| handle).collect();
    assert_eq!(found.iter().map(|&handle| scene[handle].health()).collect::<Vec<_>>(), [6, 8]);
}

struct ByHand {
    sprite: Sprite,
}

impl Entity for ByHand {
    fn base(&self) -> Option<&dyn Entity> {
        Some(&self.sprite)
    }

    fn base_mut(&mut self) -> Option<&mut dyn Entity> {
        Some(&mut self.sprite)
    }

    fn as_animatable(&self) -> Option<&dyn Animatable> {
        Some(self)
    }

    fn as_animatable_mut(&mut self) -> Option<&mut dyn Animatable> {
        Some(self)
    }

    fn custom_behaviors(&self) -> &'static [CustomBehavior] {
        custom_behaviors![Holds<f32>]
    }

    fn fixed_update(&mut self, _: &mut Context) -> Activity {
        self.sprite.rotate(1.0);
        Activity::Asleep
    }
}

impl Animatable for ByHand {
    fn animations(&self) -> &footlight::Animations {
        self.sprite.animations()
    }

    fn animations_mut(&mut self) -> &mut footlight::Animations {
        self.sprite.animations_mut()
    }
}

impl Holds<f32> for ByHand {
    fn held(&self) -> f32 {
        self.sprite.rotation()
    }
}

#[test]
fn an_entity_can_be_written_by_hand() {
    let mut scene = Scene::new();
    let entity = scene.add(ByHand { sprite: Sprite::new() }.with_animation(animate(
        |me: &mut ByHand, _| {
            me.expect::<dyn Transformable>().move_by(Vec2::X);
            Progress::Running
        },
    )));
    scene.advance(FRAME);
    assert_eq!(scene.world_position(entity), Some(Vec2::X));
    assert_eq!(scene[entity].behavior::<dyn Holds<f32>>().unwrap().held(), 1.0);
}
