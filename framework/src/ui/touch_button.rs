use std::fmt;

use super::FINGER_SIZE;
use super::press::Press;
use crate::color::Color;
use crate::entity;
use crate::scene::{Context, Entity, HitShape, Propagation, Signal, Touch, Touchable};

const PRESSED_TINT: Color = Color::rgb(0.7, 0.7, 0.7);

type ClickHandler<T> = Box<dyn FnMut(&mut T, &mut Context)>;

/// Makes any entity a button. It extends that entity, and so keeps its behaviours and methods.
///
/// It clicks when a pointer that went down on it is lifted on it. Meanwhile it is dimmed, and
/// ignores other pointers. A cancelled touch never clicks. However small it is drawn, its target is
/// 48 density-independent pixels wide and high.
///
/// ```
/// # use footlight::prelude::*;
/// let mut game = Harness::new(App::new("Bell", |cx: &mut Context| {
///     let bell = TextSprite::new("Ring").at(vec2(100.0, 50.0));
///     let button = cx.add(TouchButton::new(bell, |bell, _| bell.set_text("Ding")));
///     cx.set_name(button, "bell");
/// }));
/// game.tap(vec2(100.0, 50.0));
/// assert_eq!(game.scene().find::<TextSprite>("bell").unwrap().text(), "Ding");
/// ```
pub struct TouchButton<T> {
    content: T,
    on_click: Option<ClickHandler<T>>,
    /// What it broadcasts on a click.
    signal: Option<String>,
    hit_shape: Option<HitShape>,
    pressed_tint: Color,
    press: Press,
    /// While pressed, the content's tint before and after dimming.
    dimmed: Option<(Color, Color)>,
}

impl<T: Entity> TouchButton<T> {
    /// A button that hands `content` to `on_click` on each click.
    pub fn new(content: T, on_click: impl FnMut(&mut T, &mut Context) + 'static) -> Self {
        Self { on_click: Some(Box::new(on_click)), ..Self::plain(content) }
    }

    pub(super) fn plain(content: T) -> Self {
        Self {
            content,
            on_click: None,
            signal: None,
            hit_shape: None,
            pressed_tint: PRESSED_TINT,
            press: Press::default(),
            dimmed: None,
        }
    }

    /// Sets where it can be hit. The default is the content's own shape if that is touchable, or
    /// else [`HitShape::Subtree`], which takes in the button's children.
    #[must_use]
    pub fn with_hit_shape(self, shape: HitShape) -> Self {
        Self { hit_shape: Some(shape), ..self }
    }

    /// Sets what the tint is multiplied by while it is pressed. White turns the effect off.
    #[must_use]
    pub fn with_pressed_tint(self, pressed_tint: Color) -> Self {
        Self { pressed_tint, ..self }
    }

    /// Whether lifting the pointer now would click.
    pub fn is_pressed(&self) -> bool {
        self.press.is_inside
    }

    /// Dims the content as a press begins, and restores it as that ends.
    fn update_tint(&mut self) {
        let Some(content) = self.content.as_renderable_mut() else { return };
        if self.press.is_inside && self.dimmed.is_none() {
            let before = content.tint();
            content.set_tint(before * self.pressed_tint);
            self.dimmed = Some((before, content.tint()));
        } else if let Some((before, after)) = self.dimmed.take_if(|_| !self.press.is_inside)
            // A tint that the game has set meanwhile stays.
            && content.tint() == after
        {
            content.set_tint(before);
        }
    }
}

#[entity(extends(content: T), implements(Touchable))]
impl<T: Entity> Entity for TouchButton<T> {}

impl<T: Entity> Touchable for TouchButton<T> {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if let Some(content) = self.content.as_touchable_mut() {
            content.on_touch(touch, cx);
        }
        let is_click = self.press.follow(touch);
        self.update_tint();
        if is_click {
            self.on_click.iter_mut().for_each(|on_click| on_click(&mut self.content, cx));
            self.signal.iter().for_each(|name| cx.broadcast(Signal::new(name.clone())));
        }
        Propagation::Stop
    }

    fn hit_shape(&self) -> HitShape {
        hit_shape_of(&self.content, self.hit_shape.as_ref())
    }

    fn min_target_size(&self) -> f32 {
        FINGER_SIZE
    }
}

pub(super) fn hit_shape_of(content: &impl Entity, chosen: Option<&HitShape>) -> HitShape {
    let own = || content.as_touchable().map(Touchable::hit_shape);
    chosen.cloned().or_else(own).unwrap_or(HitShape::Subtree)
}

impl<T: fmt::Debug> fmt::Debug for TouchButton<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TouchButton").field(&self.content).finish()
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl<T: Entity + Inspect> Inspect for TouchButton<T> {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| arguments.base().map(Self::plain));
            fields!(kind.base(|button| &button.content, |button| &mut button.content), |button| {
                /// The name of the signal that a click broadcasts.
                param signal: Option<String> => button.signal;
                /// Where it can be hit, if not on all that it and its children draw.
                param hit_shape: Option<HitShape> => button.hit_shape;
                /// What its tint is multiplied by while it is pressed.
                param pressed_tint: Color = PRESSED_TINT => button.pressed_tint;
            })
            .closure("on_click", |button| button.on_click.is_some())
            .entity()
        }
    }
}
