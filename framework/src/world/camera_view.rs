use glam::Vec2;

use crate::color::Color;
use crate::draw::{Camera, Canvas};
use crate::geometry::Rect;
use crate::scene::{
    Context, Entity, EntityId, Propagation, Renderable, Scene, Sight, Touch, Touchable,
};
use crate::sprite::Sprite;
use crate::{entity, inherit};

/// A [`Sprite`] that shows the world through a camera of its own, as a minimap or half of a split screen does. It is
/// centred on its position, and usually in the [HUD](Scene::hud).
///
/// A touch on it goes to whatever it shows there, in that entity's own space, and then to the view itself. For both,
/// [`Touch::world_position`] is the point that it shows. One view does not show another.
///
/// ```
/// # use footlight::{CameraView, prelude::*};
/// fn add_minimap(hero: EntityId, cx: &mut Context) {
///     let map = CameraView::new(vec2(160.0, 160.0)).following(hero).with_zoom(0.1).without_touches();
///     let round = Effect::mask(Shape::circle(Vec2::ZERO, 80.0));
///     cx.add_to(cx.hud(), map.with_effect(round).at(vec2(860.0, 100.0)));
/// }
/// ```
#[derive(Debug)]
#[non_exhaustive]
#[doc(alias("SubViewport", "minimap", "split screen"))]
pub struct CameraView {
    sprite: Sprite,
    /// Its width and height.
    pub size: Vec2,
    /// At a zoom of 1, a unit of the world is one of the view's own.
    pub camera: Camera,
    /// What it keeps in its middle, in place of the camera's position, for as long as that is there.
    pub target: Option<EntityId>,
    subject: Option<EntityId>,
    background: Option<Color>,
    passes_touches: bool,
    is_split_screen: bool,
    /// What the draw list has its picture under.
    key: u64,
}

impl CameraView {
    /// One that looks at the world's origin.
    pub fn new(size: Vec2) -> Self {
        Self {
            sprite: Sprite::new(),
            size,
            camera: Camera::looking_at(Vec2::ZERO),
            target: None,
            subject: None,
            background: None,
            passes_touches: true,
            is_split_screen: false,
            key: 0,
        }
    }

    /// Sets the camera's position while building.
    #[must_use]
    pub fn looking_at(mut self, position: Vec2) -> Self {
        self.camera.position = position;
        self
    }

    /// Sets the [`target`](Self::target) while building.
    #[must_use]
    pub fn following(self, target: impl Into<EntityId>) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    /// Sets the camera's zoom while building.
    #[must_use]
    pub fn with_zoom(mut self, zoom: f32) -> Self {
        self.camera.zoom = zoom;
        self
    }

    /// Has it show only this entity of the world, with all below it.
    #[must_use]
    pub fn showing(self, subject: impl Into<EntityId>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    /// Sets the colour behind what it shows, which can be transparent. The default is the scene's, over black.
    #[must_use]
    pub fn with_background(self, color: Color) -> Self {
        Self { background: Some(color), ..self }
    }

    /// Keeps touches from what it shows. It still hears them itself.
    #[must_use]
    pub fn without_touches(self) -> Self {
        Self { passes_touches: false, ..self }
    }

    /// Makes it a part of a split screen. While such a one is shown in the HUD, the scene's own camera draws nothing.
    #[must_use]
    pub fn split_screen(self) -> Self {
        Self { is_split_screen: true, ..self }
    }

    fn sight(scene: &Scene, id: EntityId) -> Option<Sight> {
        let view = scene.try_get(id.cast::<Self>()).ok()?;
        let followed = view.target.and_then(|target| scene.drawn_transform(target));
        let position = followed.map_or(view.camera.position, |placed| placed.translation);
        Some(Sight {
            size: view.size,
            camera: Camera { position, ..view.camera },
            subject: view.subject,
            background: view.background.unwrap_or(scene.background().over_black()),
            passes_touches: view.passes_touches,
            replaces_camera: view.is_split_screen,
        })
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable, Touchable))]
impl Entity for CameraView {
    fn on_attach(&mut self, cx: &mut Context) {
        let me = cx.me();
        self.key = me.to_bits();
        cx.add_portal(me, Self::sight);
    }
}

#[inherit]
impl Renderable for CameraView {
    fn render(&self, canvas: &mut Canvas) {
        canvas.inset(self.key, self.bounds());
    }

    fn bounds(&self) -> Rect {
        Rect::centered(Vec2::ZERO, self.size)
    }
}

impl Touchable for CameraView {
    fn on_touch(&mut self, _: &Touch, _: &mut Context) -> Propagation {
        Propagation::Stop
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    const USUAL_SIZE: Vec2 = Vec2::splat(160.0);

    impl Inspect for CameraView {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|_| Ok(Self::new(USUAL_SIZE))), |view| {
                /// Its width and height.
                param size: Vec2 = USUAL_SIZE => view.size;
                /// The point of the world that is in its middle.
                param look_at: Vec2 = Vec2::ZERO => view.camera.position;
                /// Its camera's magnification.
                param zoom: f32 = 1.0 => view.camera.zoom;
                /// How its camera is turned, in radians.
                param camera_rotation: f32 = 0.0 => view.camera.rotation;
                /// What it keeps in its middle.
                param target: Option<EntityId> => view.target;
                /// The one subtree that it shows.
                param subject: Option<EntityId> => view.subject;
                /// The colour behind that, if not the scene's.
                param background: Option<Color> => view.background;
                /// Whether touches reach what it shows.
                param passes_touches: bool = true => view.passes_touches;
                /// Whether the scene's own camera draws nothing while it is shown.
                param split_screen: bool = false => view.is_split_screen;
            })
            .entity()
        }
    }
}
