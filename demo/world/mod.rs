//! What stands and moves on the field.

mod dusk;
mod ember;
mod hero;
mod lantern;
mod spark;
mod steering;
mod wildlife;

use dusk::Dusk;
pub use ember::Ember;
use footlight::prelude::*;
pub use hero::Hero;
pub use lantern::Lantern;
pub(crate) use spark::Spark;
use steering::Steering;
pub use wildlife::factory;

use crate::{res, style};

/// The whole of field.png.
pub(crate) const AREA: Rect = Rect::new(0.0, 0.0, 768.0, 512.0);
/// The part that is not forest.
const CLEARING: Rect = Rect::new(70.0, 90.0, 628.0, 360.0);
const START: Vec2 = vec2(384.0, 290.0);
/// Where the paths of field.png end.
const LANTERNS: [Vec2; 5] = [
    vec2(384.0, 190.0),
    vec2(150.0, 150.0),
    vec2(620.0, 160.0),
    vec2(190.0, 400.0),
    vec2(590.0, 405.0),
];
const SPARE_EMBERS: u32 = 5;

/// How the current game stands. It is shared, so that the ending can read it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Embers that the hero carries.
    pub embers: u32,
    /// Lanterns that burn.
    pub lanterns_lit: u32,
    /// Points.
    pub score: u32,
}

/// Fills the scene's world, and returns the hero.
pub(crate) fn populate(cx: &mut Context) -> Handle<Hero> {
    cx.add(style::pixel_art(res::FIELD_PNG).with_anchor(Anchor::TOP_LEFT));
    let standing = cx.add(Group::y_sorted());
    let hero = cx.add_to(standing, Hero::new().at(START));
    cx.set_name(hero, "hero");
    for position in LANTERNS {
        cx.add_to(standing, Lantern::waiting_for(hero).at(position));
    }
    scatter_embers(cx, standing, hero);
    plant_forest(cx, standing);
    wildlife::release(cx, standing);
    wildlife::make_mortal(cx, hero);
    cx.add(Dusk::new());
    cx.add(Steering::new(hero));
    hero
}

fn scatter_embers(cx: &mut Context, parent: Handle<Group>, hero: Handle<Hero>) {
    const SPACING: f32 = 48.0;
    let mut taken = [&LANTERNS[..], &[START]].concat();
    let wanted = taken.len() + (Lantern::COUNT * Lantern::COST + SPARE_EMBERS) as usize;
    while taken.len() < wanted {
        let position = cx.random().point_in(CLEARING.grown(-12.0)).round();
        if taken.iter().all(|other| other.distance(position) > SPACING) {
            taken.push(position);
            cx.add_to(parent, Ember::new(hero).at(position));
        }
    }
}

fn plant_forest(cx: &mut Context, parent: Handle<Group>) {
    const SPACING: f32 = 30.0;
    // Crowns reach upwards, so trees at the bottom stand further back from the clearing.
    let open = CLEARING.grown(16.0).union(CLEARING.moved_by(vec2(0.0, 52.0)));
    let plots = (AREA.size() / SPACING).ceil().as_uvec2();
    for row in 0..=plots.y + 1 {
        for column in 0..=plots.x {
            let plot = vec2(column as f32 - (row % 2) as f32 / 2.0, row as f32) * SPACING;
            let position = (plot + cx.random().direction() * 7.0).round();
            if !open.contains(position) {
                let mut tree =
                    style::pixel_art(res::TREES_PNG).with_grid(3, 1).with_anchor(Anchor::BOTTOM);
                tree.goto_frame(cx.random().below(tree.frame_count()));
                cx.add_to(parent, tree.at(position));
            }
        }
    }
}
