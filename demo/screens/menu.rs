//! What the menus have in common.

use footlight::Coverage;
use footlight::prelude::*;

use crate::{SIZE, style};

/// Keeps its owner so far down a square screen, and as far in proportion down a taller one.
struct Spread(f32);

impl Component for Spread {
    fn on_attach(&mut self, owner: &mut dyn Entity, cx: &mut Context) {
        self.place(owner, stretch(cx));
    }
}

impl Spread {
    fn place(&self, owner: &mut dyn Entity, stretch: f32) {
        let (owner, middle) = (owner.expect::<dyn Transformable>(), SIZE.y / 2.0);
        owner.set_position(vec2(owner.position().x, middle + (self.0 - middle) * stretch));
    }
}

/// How many times taller the screen is than the square that menus are designed on.
pub fn stretch(cx: &Context) -> f32 {
    cx.viewport().visible().size().y / SIZE.y
}

/// Adds something that stands at a point of that square.
pub fn add_at<T: Transformable>(
    cx: &mut Context,
    parent: EntityId,
    entity: T,
    point: Vec2,
) -> Handle<T> {
    let added = cx.add_to(parent, entity.at(point));
    cx.attach(added, Spread(point.y));
    added
}

/// Adds something to the middle of the HUD, at this distance from the top.
pub fn add_centered<T: Transformable>(cx: &mut Context, entity: T, y: f32) -> Handle<T> {
    add_at(cx, cx.hud(), entity, vec2(SIZE.x / 2.0, y))
}

/// For a menu's `on_resize`.
pub fn follow_resize(cx: &mut Context) {
    for id in Vec::from_iter(cx.all_with::<Spread>()) {
        cx.lend(id, |owner, cx| {
            cx.component::<Spread>(id).map(|spread| spread.place(owner, stretch(cx)))
        });
    }
    super::backdrop::cover_screen(cx);
}

/// Adds a column of planks to the HUD, the first of them at this distance from the top.
pub fn add_column(cx: &mut Context, y: f32) -> Handle<Layout> {
    // It is as tall as one plank, and the rest hang below.
    let column = Layout::column().with_size(vec2(0.0, 26.0)).with_align(Anchor::TOP).with_gap(8.0);
    add_centered(cx, column, y)
}

pub fn dim_what_is_behind(cx: &mut Context) {
    cx.set_background(style::INK.with_alpha(0.35));
    cx.set_screen_effects(Coverage::Backdrop, &[Effect::blur(3.0)]);
}
