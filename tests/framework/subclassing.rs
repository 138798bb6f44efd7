//! Inheritance, overrides and casts, at any depth.

use footlight::prelude::*;

use crate::support::*;

/// Overrides every method of every behaviour, and notes each call.
struct Noisy {
    sprite: Sprite,
    log: Log,
}

impl Noisy {
    fn new(log: &Log) -> Self {
        Self { sprite: Sprite::new(), log: log.clone() }
    }
}

macro_rules! noted {
    ($($name:ident($($receiver:tt)*) ($($argument:ident: $ty:ty),*) -> $result:ty;)*) => {
        $(noted!(@one $name($($receiver)*) ($($argument: $ty),*) -> $result);)*
    };
    (@one $name:ident($(&$mutable:tt)?) ($($argument:ident: $ty:ty),*) -> $result:ty) => {
        fn $name(&$($mutable)? self, $($argument: $ty),*) -> $result {
            self.log.note(stringify!($name));
            self.sprite.$name($($argument),*)
        }
    };
}

#[entity(extends(sprite: Sprite), implements(Transformable, Renderable, Animatable, Touchable))]
impl Entity for Noisy {
    noted! {
        on_attach(&mut) (cx: &mut Context) -> ();
        on_detach(&mut) (cx: &mut Context) -> ();
        update(&mut) (cx: &mut Context) -> Activity;
        fixed_update(&mut) (cx: &mut Context) -> Activity;
    }
}

impl Transformable for Noisy {
    noted! {
        transform() () -> Transform;
        set_transform(&mut) (value: Transform) -> ();
        position() () -> Vec2;
        set_position(&mut) (value: Vec2) -> ();
        move_by(&mut) (value: Vec2) -> ();
        scale() () -> Vec2;
        set_scale(&mut) (value: Vec2) -> ();
        rotation() () -> f32;
        set_rotation(&mut) (value: f32) -> ();
        rotate(&mut) (value: f32) -> ();
    }
}

impl Renderable for Noisy {
    noted! {
        render() (canvas: &mut Canvas) -> ();
        appearance() () -> Appearance;
        set_appearance(&mut) (value: Appearance) -> ();
        is_volatile() () -> bool;
        sorts_children_by_y() () -> bool;
        alpha() () -> f32;
        set_alpha(&mut) (value: f32) -> ();
        tint() () -> Color;
        set_tint(&mut) (value: Color) -> ();
        set_blend_mode(&mut) (value: BlendMode) -> ();
        set_clip(&mut) (value: Option<Rect>) -> ();
        set_effects(&mut) (value: &[Effect]) -> ();
        is_visible() () -> bool;
        set_visible(&mut) (value: bool) -> ();
    }

    fn bounds(&self) -> Rect {
        self.log.note("bounds");
        Rect::new(0.0, 0.0, 10.0, 10.0)
    }
}

impl Animatable for Noisy {
    noted! {
        animations() () -> &footlight::Animations;
        animations_mut(&mut) () -> &mut footlight::Animations;
    }
}

impl Touchable for Noisy {
    fn on_touch(&mut self, _: &Touch, _: &mut Context) -> Propagation {
        self.log.note("on_touch");
        Propagation::Stop
    }

    fn hit_shape(&self) -> HitShape {
        self.log.note("hit_shape");
        HitShape::Everywhere
    }

    fn captures(&self, _: &Touch) -> bool {
        self.log.note("captures");
        false
    }
}

/// Inherits by leaving the traits out.
struct Child(Noisy);

#[entity(extends(0: Noisy))]
impl Entity for Child {}

/// Inherits through impls of its own.
struct Heir(Child);

#[entity(extends(0: Child), implements(Transformable, Renderable, Animatable, Touchable))]
impl Entity for Heir {}
#[inherit]
impl Transformable for Heir {}
#[inherit]
impl Renderable for Heir {}
#[inherit]
impl Animatable for Heir {}
#[inherit]
impl Touchable for Heir {}

type Call = (&'static str, fn(&mut dyn Entity));

macro_rules! calls {
    ($behavior:ident: $($name:ident($($argument:expr)?)),*) => {
        [$((stringify!($name), |entity| { let _ = entity.expect::<dyn $behavior>().$name($($argument)?); })),*]
    };
}

const TRANSFORMABLE: [Call; 10] = calls!(Transformable: transform(), set_transform(Transform::IDENTITY), position(),
    set_position(Vec2::X), move_by(Vec2::X), scale(), set_scale(Vec2::X), rotation(), set_rotation(1.0), rotate(1.0));
const RENDERABLE: [Call; 14] = calls!(Renderable: bounds(), appearance(), set_appearance(Appearance::default()),
    is_volatile(), sorts_children_by_y(), alpha(), set_alpha(0.5), tint(), set_tint(RED), is_visible(), set_visible(true),
    set_blend_mode(BlendMode::Add), set_clip(None), set_effects(&[]));
const ANIMATABLE: [Call; 2] = calls!(Animatable: animations(), animations_mut());
const TOUCHABLE: [Call; 1] = calls!(Touchable: hit_shape());

#[test]
fn every_method_reaches_the_override_of_a_distant_base() {
    let log = Log::default();
    let subclasses: [Box<dyn Entity>; 3] = [
        Box::new(Child(Noisy::new(&log))),
        Box::new(Heir(Child(Noisy::new(&log)))),
        Box::new(Plain(Plain(Heir(Child(Noisy::new(&log)))))),
    ];
    for mut entity in subclasses {
        for (name, call) in [&TRANSFORMABLE[..], &RENDERABLE, &ANIMATABLE, &TOUCHABLE].concat() {
            call(&mut *entity);
            assert_eq!(log.take(), name, "on {}", entity.type_name());
        }
    }
}

#[test]
fn hooks_and_methods_that_the_scene_calls_are_inherited() {
    let (log, mut game) = (Log::default(), empty_game());
    let heir = game.with_context(|cx| cx.add(Plain(Heir(Child(Noisy::new(&log))))));
    game.with_context(|cx| cx.add_to(heir, Noisy::new(&Log::default()).with_scale(Vec2::ONE)));
    game.tap(vec2(5.0, 5.0));
    game.with_context(|cx| cx.clear_children(heir));
    game.tap(vec2(5.0, 5.0));
    game.with_context(|cx| cx.remove(heir));

    let calls = log.take();
    for name in
        ["on_attach", "update", "fixed_update", "render", "captures", "on_touch", "on_detach"]
    {
        assert!(calls.split(", ").any(|call| call == name), "{name} is not in {calls}");
    }
}

/// Overrides one method of each behaviour.
struct Governor(Child);

#[entity(extends(0: Child), implements(Transformable, Renderable, Touchable))]
impl Entity for Governor {}

#[inherit]
impl Transformable for Governor {
    fn set_transform(&mut self, _: Transform) {
        self.log.note("governed");
    }
}

#[inherit]
impl Renderable for Governor {
    fn set_appearance(&mut self, _: Appearance) {
        self.log.note("governed");
    }
}

// With no attribute.
impl Touchable for Governor {
    fn on_touch(&mut self, _: &Touch, _: &mut Context) -> Propagation {
        Propagation::Continue
    }
}

#[test]
fn one_override_governs_the_conveniences_and_keeps_the_rest() {
    let log = Log::default();
    let mut entity = Plain(Governor(Child(Noisy::new(&log))));
    for (name, call) in [&TRANSFORMABLE[..], &RENDERABLE, &TOUCHABLE].concat() {
        call(&mut entity);
        let calls = log.take();
        if name.starts_with("set_") || ["move_by", "rotate"].contains(&name) {
            assert!(calls.ends_with("governed"), "{name} made the calls {calls}");
        } else {
            assert_eq!(calls, name);
        }
    }
}

#[test]
fn every_dyn_behavior_is_the_outermost_object() {
    fn check<T: Entity>(mut entity: T) {
        assert!(entity.expect::<dyn Transformable>().cast::<T>().is_some());
        assert!(entity.expect::<dyn Renderable>().cast::<T>().is_some());
        assert!(entity.expect::<dyn Animatable>().cast::<T>().is_some());
        assert!(entity.as_touchable().unwrap().cast::<T>().is_some());
    }
    let log = Log::default();
    check(Child(Noisy::new(&log)));
    check(Plain(Child(Noisy::new(&log))));
    check(TouchButton::new(Plain(Sprite::new()), |_, _| {}));
}

#[test]
fn casts_follow_the_chain_and_stop_at_its_end() {
    let mut entity: Box<dyn Entity> = Box::new(Plain(Plain(TextSprite::new("deep"))));
    entity.cast_mut::<Sprite>().unwrap().set_position(Vec2::ONE);
    assert_eq!(entity.cast::<Plain<TextSprite>>().unwrap().text(), "deep");
    assert_eq!(entity.cast::<TextSprite>().unwrap().position(), Vec2::ONE);
    assert!(entity.cast::<ImageSprite>().is_none() && entity.cast_mut::<ImageSprite>().is_none());
    assert!(entity.is::<Plain<Plain<TextSprite>>>() && !entity.is::<TextSprite>());
}

#[test]
fn a_base_sees_only_itself() {
    struct Pinned(Scripted);

    #[entity(extends(0: Scripted), implements(Transformable))]
    impl Entity for Pinned {}

    #[inherit]
    impl Transformable for Pinned {
        fn set_transform(&mut self, _: Transform) {}
    }

    let mut scene = Scene::new();
    let pinned = scene.add(Pinned(Scripted::new(|_, sprite, _| sprite.move_by(Vec2::X))));
    assert_eq!(scene[pinned].position(), Vec2::X, "the base's hook does not reach the override");
    scene[pinned].move_by(Vec2::Y);
    assert_eq!(scene[pinned].position(), Vec2::X);
    scene[pinned.id().cast::<Sprite>()].move_by(Vec2::Y);
    assert_eq!(scene[pinned].position(), Vec2::ONE, "nor does a holder of the base");
}

#[test]
fn a_generic_subclass_names_the_behavior_that_its_base_lacks() {
    assert_panics("`Bare` does not have the behaviour `Transformable`", || Plain(Bare).position());
    assert_panics("`Bare` does not have the behaviour `Renderable`", || Plain(Bare).set_alpha(0.0));
}
