//! The kinds that a factory knows from the start. docs/prefabs.md lists their fields.

use crate::animation::{ImageAnimation, Spring, Tween, Typewriter};
use crate::assets::Assets;
use crate::gameplay::{
    Arrive, Collider, Delay, Flee, FollowPath, Gravity, Health, Motion, MovingEntity, Reaction,
    Repeater, Seek, Separate, Slide, Wander,
};
use crate::particles::ParticleEmitter;
use crate::prefab::Factory;
use crate::scene::Signal;
use crate::sprite::{
    Group, ImageSprite, NineSlice, RepeatingSprite, ShapeSprite, Sprite, TextSprite,
};
use crate::timeline::Animator;
use crate::ui::{
    ActionButton, Anchored, Button, ColorPicker, DragSlot, Dropdown, GestureDetector, Label,
    Layout, ListView, NumberField, Pager, ProgressBar, ScrollList, Slider, SplitPane, Tabs,
    TextField, Toggle, Tooltip, TouchButton, TreeView, VirtualStick, Widget,
};
use crate::world::{AmbientLight, CameraView, FollowCamera, Light, PanCamera, Parallax, TileMap};

/// Registers each type under its own name, or as `Name = Type`.
macro_rules! kinds {
    ($factory:expr, $($name:ident $(= $type:ty)?),* $(,)?) => {
        $factory$(.with_kind::<kinds!(@type $name $($type)?)>(stringify!($name)))*
    };
    (@type $name:ident) => { $name };
    (@type $name:ident $type:ty) => { $type };
}

impl Factory {
    /// One that knows every built-in kind, and finds prefabs and their images in `assets`.
    pub fn new(assets: Assets) -> Self {
        // A map's object can have one of these as its class.
        let factory = kinds!(
            Self::bare(assets),
            Group, ImageSprite, TextSprite, ParticleEmitter,
            MovingSprite = MovingEntity<ImageSprite>, MovingGroup = MovingEntity<Group>,
        );
        // A map's `Button` or `Slider` is more likely the game's own.
        factory.with_no_classes(|factory| {
            let factory = kinds!(
                factory,
                Sprite, ShapeSprite, NineSlice, RepeatingSprite, TileMap,
                MovingShape = MovingEntity<ShapeSprite>, MovingText = MovingEntity<TextSprite>,
                Widget, Layout, Button, Toggle, Slider, ProgressBar, ScrollList, Pager, TextField, VirtualStick,
                Label, Tabs, Dropdown, NumberField, ColorPicker, SplitPane, DragSlot, ListView, TreeView, Tooltip,
                TouchButton = TouchButton<ImageSprite>, TextTouchButton = TouchButton<TextSprite>,
                ActionButton = ActionButton<ImageSprite>, ShapeActionButton = ActionButton<ShapeSprite>,
                GestureDetector = GestureDetector<ImageSprite>,
                Motion, Gravity, Slide, Seek, Flee, Arrive, Wander, FollowPath, Separate,
                ImageAnimation, Tween, Spring, Typewriter, Animator,
                Collider, Health, Anchored, Parallax, FollowCamera, PanCamera, CameraView, AmbientLight, Light,
                Delay = Delay<Signal>, Repeater = Repeater<Signal>, Reaction = Reaction<Signal, Signal>,
            );
            #[cfg(feature = "audio")]
            let factory = kinds!(factory, Soundable = crate::audio::Soundable, Ears = crate::audio::Ears);
            #[cfg(feature = "ink")]
            let factory = kinds!(factory, Story = crate::dialogue::Story, DialogueBox = crate::dialogue::DialogueBox);
            #[cfg(feature = "physics")]
            let factory = {
                use crate::physics::{Body, Joint, Physics, PhysicsOverlay};
                kinds!(factory, Body, Joint, Physics, PhysicsOverlay)
            };
            #[cfg(feature = "tiled")]
            let factory = crate::world::tiled::register(factory);
            #[cfg(feature = "paths")]
            let factory = {
                use crate::world::{NavArea, Navigate};
                kinds!(crate::world::areas::register(factory), NavArea, Navigate)
            };
            factory
        })
    }
}
