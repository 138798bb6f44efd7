//! Draws the screens that can be seen.

use glam::{Affine2, Vec2};

use super::active_transition::ActiveTransition;
use super::stack::Stack;
use crate::color::Color;
use crate::draw::{Blending, DrawList, LayerStyle};
use crate::geometry::Rect;
use crate::scene::{Coverage, Renderable, Transformable};
use crate::sprite::Sprite;

/// The owners of ghosts, beside entities and screens.
const STAGE: u64 = 0;
const TRANSITION: u64 = 1;

impl Stack {
    /// `time` is the stage's.
    pub(super) fn paint(&mut self, list: &mut DrawList, time: f64) {
        let (viewport, visible) = (self.viewport, self.visible());
        // A texture has to be given its background, where the window is cleared to it.
        let is_direct = self.transition.is_none()
            && self.host.effects.is_empty()
            && !self.entries[visible.clone()].iter().any(|entry| entry.scene.has_screen_effects());
        let bottom = self.entries.get(visible.start).filter(|_| is_direct);
        list.begin(
            viewport.pixel_size(),
            viewport.clip(),
            bottom.map_or(Color::BLACK, |entry| entry.scene.background()),
        );
        self.paint_over(list, time, is_direct);
        list.cut_unseen();
    }

    /// `has_background` is whether the list has been cleared to that of the bottom screen.
    pub(super) fn paint_over(&mut self, list: &mut DrawList, time: f64, has_background: bool) {
        let (viewport, visible, start) = (self.viewport, self.visible(), list.open_layer());
        if let Some(transition) = self.transition.take() {
            self.paint_transition(&transition, &self.visible_serials(), list, time);
            self.transition = Some(transition);
        } else {
            self.paint_screens(
                visible.len(),
                |stack, place| stack.entries[visible.start + place].serial,
                has_background,
                list,
            );
        }
        if !self.host.effects.is_empty() {
            list.close(
                start,
                &LayerStyle {
                    effects: &self.host.effects,
                    owner: STAGE,
                    time,
                    ..LayerStyle::whole(&viewport)
                },
            );
        }
    }

    /// `serial_at` gives each screen's, from the bottom up.
    fn paint_screens(
        &mut self,
        count: usize,
        serial_at: impl Fn(&Self, usize) -> u64,
        has_background: bool,
        list: &mut DrawList,
    ) {
        let start = list.open_layer();
        for place in 0..count {
            let serial = serial_at(self, place);
            let Some(scene) = self.scene_mut(serial) else { continue };
            if place > 0 {
                scene.apply_screen_effects(Coverage::Backdrop, start, serial, list);
            }
            let own_start = list.open_layer();
            match place {
                0 if has_background => {}
                0 => list.veil(scene.background().over_black()),
                _ => list.veil(scene.background()),
            }
            scene.paint_world(list);
            scene.apply_screen_effects(Coverage::World, own_start, serial, list);
            scene.paint_hud(list);
        }
    }

    fn paint_transition(
        &mut self,
        transition: &ActiveTransition,
        new_serials: &[u64],
        list: &mut DrawList,
        time: f64,
    ) {
        let (visible, whole) = (self.viewport.visible(), LayerStyle::whole(&self.viewport));
        let screen = Rect::centered(Vec2::ZERO, visible.size());
        let (mut old, mut new) = (Sprite::new(), Sprite::new());
        transition.style.arrange(transition.progress(), screen, &mut old, &mut new);

        let interrupted = transition.interrupted.as_deref();
        let mut sides = [(old, &transition.old[..], interrupted), (new, new_serials, None)];
        sides.rotate_left(transition.style.is_old_on_top().into());
        let local_to_pixels = whole.local_to_pixels * Affine2::from_translation(visible.center());
        for ((sprite, serials, interrupted), owner) in sides.into_iter().zip(TRANSITION..) {
            let look = sprite.appearance();
            let mask = look.clip().map(|clip| clip.intersection(screen));
            if look.visible && !mask.is_some_and(Rect::is_empty) {
                let layer = list.open_layer();
                if let Some(interrupted) = interrupted {
                    list.veil(Color::BLACK);
                    self.paint_transition(interrupted, serials, list, time);
                } else {
                    self.paint_screens(serials.len(), |_, place| serials[place], false, list);
                }
                let placement =
                    local_to_pixels * sprite.transform().matrix() * local_to_pixels.inverse();
                let (effects, blending) =
                    (look.effects(), Blending::new(look.color(), look.blend_mode));
                list.close(
                    layer,
                    &LayerStyle {
                        effects,
                        blending,
                        local_to_pixels,
                        mask,
                        placement,
                        owner,
                        time,
                        ..whole
                    },
                );
            }
        }
    }
}
