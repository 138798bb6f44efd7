//! What a mouse does that a finger cannot.

use glam::Vec2;

use crate::input::MouseButton;
use crate::scene::{EntityId, Scene};

/// The event of the mouse's wheel. It is sent to the topmost touchable entity under the mouse that listens
/// for it, or whose ancestor does, and otherwise to the scene's [`root`](crate::Scene::root).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wheel {
    /// How far it turned, positive towards the right and the bottom of a page. A touchpad gives fractions.
    pub notches: Vec2,
    /// Where the mouse is on screen, in logical units.
    pub screen_position: Vec2,
}

/// The event of the mouse's right or middle button. It is sent as a [`Wheel`] is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("right click", "context menu"))]
pub struct Click {
    /// Which button.
    pub button: MouseButton,
    /// Whether it went down, or came up.
    pub is_down: bool,
    /// Where the mouse is on screen, in logical units.
    pub screen_position: Vec2,
}

/// The event of the mouse moving with its left button up. It is sent as a [`Wheel`] is.
///
/// ```
/// # use footlight::{Hover, HoverPhase, prelude::*};
/// fn glow_under_the_mouse(tower: Handle<ImageSprite>, cx: &mut Context) {
///     cx.listen_to(tower, 0, move |hover: &mut Hover, cx| {
///         cx[tower].set_alpha(if hover.phase == HoverPhase::Exit { 0.8 } else { 1.0 });
///     });
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hover {
    /// Whether the mouse has just come, or gone.
    pub phase: HoverPhase,
    /// Where it is on screen, in logical units.
    pub screen_position: Vec2,
}

/// Whether a [`Hover`] reports that the mouse has entered an entity, moved over it or left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HoverPhase {
    /// The mouse has moved onto the entity.
    Enter,
    /// It has moved within it.
    Move,
    /// It has moved off, or a finger has touched the screen.
    Exit,
}

impl Scene {
    pub(crate) fn route_wheel(&mut self, pixel: Vec2, notches: Vec2) {
        if let Some(listener) = self.listener_at::<Wheel>(pixel) {
            self.send(
                listener,
                Wheel { notches, screen_position: self.viewport().pixel_to_screen(pixel) },
            );
        }
    }

    pub(crate) fn route_click(&mut self, button: MouseButton, is_down: bool, pixel: Vec2) {
        if let Some(listener) = self.listener_at::<Click>(pixel) {
            self.send(
                listener,
                Click { button, is_down, screen_position: self.viewport().pixel_to_screen(pixel) },
            );
        }
    }

    /// `None` if there is no mouse now.
    pub(crate) fn route_hover(&mut self, pixel: Option<Vec2>) {
        let place = pixel.map(|pixel| self.viewport().pixel_to_screen(pixel));
        let now = pixel.and_then(|pixel| self.listener_at::<Hover>(pixel)).zip(place);
        let before = std::mem::replace(&mut self.hovered, now);
        let stays = before.map(|(id, _)| id) == now.map(|(id, _)| id);
        if let Some((left, last)) = before.filter(|_| !stays) {
            self.send(
                left,
                Hover { phase: HoverPhase::Exit, screen_position: place.unwrap_or(last) },
            );
        }
        if let Some((entity, screen_position)) = now {
            let phase = if stays { HoverPhase::Move } else { HoverPhase::Enter };
            self.send(entity, Hover { phase, screen_position });
        }
    }

    fn listener_at<E: 'static>(&mut self, pixel: Vec2) -> Option<EntityId> {
        self.cancel_lost_touches();
        let (hits, is_blocked) = self.hits_at(pixel);
        let listener = hits
            .iter()
            .flat_map(|&(id, _)| self.touchable_lineage(id))
            .find(|&id| self.is_heard::<E>(id));
        listener.or((!is_blocked).then(|| self.root()))
    }
}
