//! A 2D game framework for people who think in objects.
//!
//! A [`Scene`] holds boxed [`Entity`] objects. Each reports its behaviours, which are traits:
//! [`Transformable`], [`Renderable`], [`Animatable`], [`Touchable`] and any of the game's own.
//! A game extends [`ImageSprite`], [`TextSprite`] or [`Sprite`] much as it would subclass them.
//!
//! ```
//! use footlight::prelude::*;
//!
//! struct Coin { sprite: TextSprite }
//!
//! #[entity(extends(sprite: TextSprite), implements(Touchable))]
//! impl Entity for Coin {}
//!
//! impl Touchable for Coin {
//!     fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
//!         if touch.is_tap() {
//!             cx.remove(cx.me());
//!         }
//!         Propagation::Stop
//!     }
//! }
//!
//! let app = App::new("Coins", |cx: &mut Context| {
//!     cx.add(Coin { sprite: TextSprite::new("$") }.at(vec2(200.0, 120.0)));
//! });
//!
//! // `app.run()` would open a window.
//! let mut game = Harness::new(app);
//! game.tap(vec2(200.0, 120.0));
//! assert_eq!(game.scene().count::<Coin>(), 0);
//! ```
//!
//! Lengths are in logical units with y down, angles in radians clockwise, and times in seconds.
//!
//! # A map
//!
//! The search also knows many names from Godot, libGDX, Flame and Android, such as `Area2D`, `Actor` and `EditText`.
//! A name without a link needs the feature that follows it.
//!
//! | The game | See |
//! | --- | --- |
//! | Start it | [`App`], [`Flags`], [`Scaling`] |
//! | Switch between menus, levels and dialogs | [`Screen`], [`Transition`], [`Loading`] |
//! | Know what runs when | [`Scene`], [`Scene::set_time_scale`], [`Context::after`] |
//! | Keep state | [`Scene::resource`], [`Context::shared`], [`Saves`] |
//! | Save a whole scene, or resume after a kill | `Factory::save`, `Factory::resume` (`prefab`) |
//! | Work in the background | [`Tasks`] |
//! | Talk to a server | `Request`, `Response`, `SocketEvent` (`net`) |
//! | Talk to Java or JavaScript | [`Message`], [`Device::send`], [`LinkOpened`], [`Notification`] |
//! | Ship it | [`licenses`], [`CrashReport`] |
//! | Test, record and replay | [`Harness`], [`Tolerance`] |
//!
//! | Objects | See |
//! | --- | --- |
//! | Write an entity | [`Entity`], [`entity`](macro@entity), [`Context`], [`Handle`] |
//! | Subclass one | [`inherit`](macro@inherit), [`behavior`](macro@behavior), [`Context::call_virtual`], [`EntityExt`] |
//! | Add parts and power-ups | [`Component`], [`Health`], [`Delay`], [`Repeater`], [`Reaction`] |
//! | Run logic that has no body | [`Drone`], [`Service`] |
//! | Send and hear events | [`Scene::send`], [`EntityExt::listen`], [`ScreenExt::listen`], [`Signal`] |
//! | Make entities from files | `Factory`, `Prefab` (`prefab`) |
//! | Read, change and write them by name | `Inspect`, `Document`, `Patch` (`prefab`) |
//! | Write objects in Lua | The crate `footlight-lua` |
//! | Bind another language | `Class`, `Inspector` (`prefab`), [`Context::fail`] |
//! | Read numbers and lists from RON, JSON or a spreadsheet | `Table` (`tables`) |
//!
//! | Pictures and sound | See |
//! | --- | --- |
//! | Use files | [`assets!`], [`Assets`], [`Image`], [`SpriteSheet`], [`Font`]; `Slice` (`aseprite`) |
//! | Show pictures | [`ImageSprite`], [`NineSlice`], [`RepeatingSprite`], [`Group`] |
//! | Show text | [`TextSprite`], [`TextLayout`], [`Markup`]; `Translations` (`translations`) |
//! | Play dialogue | `Story`, `DialogueBox` (`ink`) |
//! | Draw shapes and particles | [`ShapeSprite`], [`Outline`], [`ParticleEmitter`] |
//! | Draw anything else | [`Renderable`], [`Canvas`], [`Mesh`] |
//! | Blend, clip, mask, blur or shade | [`BlendMode`], [`Effect`], [`Shader`] |
//! | Light a scene | [`AmbientLight`], [`Light`], [`Image::with_normal_map`] |
//! | Animate | [`Tween`], [`Spring`], [`ImageAnimation`], [`AnimationHandler`]; `Timeline`, `Animator` (`prefab`) |
//! | Play sound | `Audio`, `Sound`, `Soundable`, `BusEffects` (`audio`) |
//!
//! | The world | See |
//! | --- | --- |
//! | Move and steer | [`MovingEntity`], [`Motion`], [`Mover`], [`Seek`], [`FollowPath`] |
//! | Find a way around walls | `NavArea`, `Navigate`, `NavGrid`, `FlowField` (`paths`) |
//! | Collide | [`Collider`], [`Collidable`], [`Slide`], [`Context::overlapping`], [`Context::cast_ray`] |
//! | Simulate rigid bodies | `Body`, `Joint`, `Physics` (`physics`) |
//! | Build a level | [`TileMap`], [`Camera`], [`FollowCamera`], [`Parallax`]; `TiledMap` (`tiled`) |
//! | Drag the camera, or show a second view | [`PanCamera`], [`CameraView`], [`Scene::draw_to_image`] |
//! | Join areas and people them | `World`, `Npc` (`paths`) |
//! | Make a tool, such as an editor | `Tool`, `Design` (`design`) |
//!
//! | The player | See |
//! | --- | --- |
//! | Take touches | [`Touchable`], [`TouchButton`], [`GestureDetector`] |
//! | Take keys, pads and tilt | [`Controls`], [`Keyboard`], [`VirtualStick`], [`ActionButton`] |
//! | Build menus | [`Widget`], [`Button`], [`Label`], [`ListView`], [`Layout`], [`Anchored`], [`Theme`], [`Accessible`] |
//! | Vibrate, open a link, read the locale or date | [`Device`] |

// Lets the attributes, which write `::footlight::…`, work inside this crate as they do in a game.
extern crate self as footlight;

#[cfg(feature = "__viewer")]
#[doc(hidden)]
#[path = "viewer/mod.rs"]
pub mod __viewer;
mod animation;
mod app;
mod assets;
#[cfg(feature = "audio")]
mod audio;
mod backend;
#[cfg(feature = "prefab")]
mod built_in_kinds;
mod color;
#[cfg(feature = "design")]
mod design;
#[cfg(feature = "ink")]
mod dialogue;
#[cfg(feature = "prefab")]
mod document;
mod draw;
mod error;
mod gameplay;
mod geometry;
mod input;
#[cfg(feature = "prefab")]
mod inspect;
mod keyframes;
#[cfg(feature = "prefab")]
mod pairing;
mod particles;
#[cfg(feature = "physics")]
mod physics;
mod platform;
#[cfg(feature = "prefab")]
mod prefab;
mod random;
mod scene;
mod sprite;
mod stage;
mod storage;
#[cfg(feature = "tables")]
mod tables;
mod task;
mod testing;
mod text;
#[cfg(feature = "prefab")]
mod timeline;
#[cfg(feature = "translations")]
mod translations;
mod ui;
mod world;

pub use animation::{Easing, ImageAnimation, Spring, Trend, Tween, Typewriter};
pub use app::{App, Flags};
#[cfg(feature = "aseprite")]
pub use assets::Slice;
pub use assets::{Asset, AssetId, Assets, Image, SpriteSheet};
#[cfg(feature = "audio")]
pub use audio::{Audio, Bus, BusEffects, Ears, Playback, Sound, Soundable, Voice};
pub use backend::Backend;
pub use color::Color;
#[cfg(feature = "design")]
pub use design::{Design, Edits, Piece, Revision, Source};
#[cfg(feature = "ink")]
pub use dialogue::{DialogueBox, Line, SavedStory, Story, StoryTeller};
#[cfg(feature = "prefab")]
pub use document::{Added, Inspector, Patch};
pub use draw::{
    BlendMode, Camera, Canvas, DrawList, Effect, Filter, FrameStats, Insets, Mesh, Scaling, Shader,
    Stamp, Uniform, Vertex, Viewport,
};
pub use error::{Error, ErrorKind, Result};
/// Makes a type a kind, whose fields a [`Factory`] can load, describe, patch, write and snapshot. It needs the feature
/// `prefab`. The type can be an entity, a component, a mover, an animation handler, a drone, a service, a resource or a
/// screen.
///
/// ```
/// # use footlight::{Assets, Factory, Inspect, prelude::*};
/// #[derive(Inspect)]
/// struct Tower {
///     #[inspect(base)]
///     sprite: TextSprite,
///     /// What the shop asks for it.
///     price: u32,
///     #[inspect(default = 80.0, range = 10..=500)]
///     reach: f32,
///     #[inspect(state)]
///     target: Option<EntityId>,
/// }
///
/// #[entity(extends(sprite: TextSprite))]
/// impl Entity for Tower {}
///
/// let assets = Assets::from_files([("tower.ron", r#"Tower(text: "T", price: 40)"#)]);
/// let factory = Factory::new(assets).with_kind::<Tower>("Tower");
/// assert_eq!(factory.load("tower.ron")?.document().get::<f32>("reach")?, 80.0);
/// # Ok::<(), footlight::Error>(())
/// ```
///
/// Each field is a parameter that a file must give, of a type that serde can write and read, unless it is marked:
///
/// | `#[inspect(…)]` on a field | Meaning |
/// | --- | --- |
/// | `base` | The type extends this one, and has its fields too |
/// | `default`, `default = value` | A file can leave it out. It can always leave out an `Option` |
/// | `state` | Play changes it. Snapshots keep it, and prefabs start it at its default |
/// | `skip` | It is not kept. An object that is made from data gets its default |
/// | `range = least..=most` | Prefabs and patches must keep within that |
/// | `rename = "name"` | What files call it |
///
/// | On the type | Meaning |
/// | --- | --- |
/// | `new = Self::new()` | Every object begins as this makes it, which gives all the defaults, also of its base's fields |
/// | `check = Self::check` | A `fn(&mut Self) -> Result<(), String>` that runs after fields have been set |
///
/// An enum, or a tuple struct of one field, has the single field `value`.
#[cfg(feature = "prefab")]
pub use footlight_macros::Inspect;
/// Lets a subclass override some methods of a game's own behaviour, and keep the rest. Every impl of the trait
/// then has [`inherit`](macro@inherit).
///
/// A method that an impl leaves out is that of the nearest base which has written it. If none has, it is the trait's own,
/// which calls the overrides. If there is none there either, calling it panics by name.
///
/// ```
/// # use footlight::prelude::*;
/// #[behavior]
/// trait Ware: Entity {
///     fn name(&self) -> &str;
///     fn price(&self) -> u32;
///
///     fn label(&self) -> String {
///         format!("{}: {}", self.name(), self.price())
///     }
/// }
///
/// struct Sword;
///
/// #[entity(implements(Ware))]
/// impl Entity for Sword {}
///
/// #[inherit]
/// impl Ware for Sword {
///     fn name(&self) -> &str { "Sword" }
///     fn price(&self) -> u32 { 40 }
/// }
///
/// struct Rusty { sword: Sword }
///
/// #[entity(extends(sword: Sword), implements(Ware))]
/// impl Entity for Rusty {}
///
/// #[inherit]
/// impl Ware for Rusty {
///     fn price(&self) -> u32 { self.sword.price() / 2 }
/// }
///
/// assert_eq!(Rusty { sword: Sword }.label(), "Sword: 20");
/// ```
pub use footlight_macros::behavior;
/// Writes the accessors of an `impl Entity`, and makes a type a subclass.
///
/// - `extends(field: Base)` inherits the base's behaviours, hooks and, through `Deref`, methods.
///   The base is any entity type, or a type parameter.
/// - `implements(Trait, ...)` lists the behaviours whose impls this type writes itself, whether
///   they are new or override the base's. A game's own traits go here too, and leaving one out is a
///   compile error. The compiler knows that a trait is a behaviour if another entity lists it, or if the
///   package queries it and its impl is in the same module as the `#[entity]`.
/// - `omits(Trait, ...)` lifts that error, for a trait that the scene is not meant to know of.
/// - `#[always]` on `update` or `fixed_update` has it run after a subclass's override that does not call
///   it, as `on_attach` and `on_detach` do unasked.
///
/// ```
/// # use footlight::prelude::*;
/// /// Makes any entity that has a place sink.
/// struct Heavy<T> { inner: T }
///
/// #[entity(extends(inner: T))]
/// impl<T: Transformable> Entity for Heavy<T> {
///     fn update(&mut self, cx: &mut Context) -> Activity {
///         self.inner.update(cx);
///         self.move_by(vec2(0.0, 10.0 * cx.dt()));
///         Activity::Awake
///     }
/// }
///
/// let mut scene = Scene::new();
/// let anvil = scene.add(Heavy { inner: TextSprite::new("1 t") });
/// scene.advance(2.0);
/// assert_eq!((scene[anvil].text(), scene[anvil].position().y), ("1 t", 20.0));
/// ```
///
/// The compiler cannot tell which behaviours a generic base has, so such a subclass implements all
/// four traits. Its accessors and `has_behavior` still tell the truth, and a direct call of a
/// behaviour that the base lacks panics by name. Bound the parameter, as above, to rule that out.
pub use footlight_macros::entity;
/// Fills a behaviour's impl with the base's versions of the methods that it leaves out. The behaviour is a
/// built-in one, or a trait that has [`behavior`](macro@behavior).
///
/// In a built-in one, a convenience that is built on a method written here, as `move_by` is on `set_transform`, calls
/// the override. Conveniences themselves are final, and writing one here is a compile error.
/// [`Transformable`] and [`Renderable`] have examples.
pub use footlight_macros::inherit;
pub use gameplay::{
    ArmorTable, Arrive, Bounds, Bump, Collider, Crushed, Damage, Delay, Died, Drone, DroneId, Flee,
    FollowPath, Gravity, Health, Kill, Motion, Mover, Moving, MovingEntity, RayHit, Reaction,
    Repeater, Seek, Separate, Slide, SolidChanged, Target, Wander,
};
pub use geometry::{Anchor, Outline, Rect, Shape, Transform};
pub use glam;
#[doc(no_inline)]
pub use glam::{Vec2, vec2};
pub use input::{
    Bindings, CalendarTime, Controls, Device, DeviceRequest, Input, JavaActivity, Key, Keyboard,
    LinkOpened, Message, Mouse, MouseButton, Notification, NotificationOpened, PadButton, PadStick,
    PermissionAnswer, PointerId, Side, TouchPhase, Typed,
};
#[cfg(feature = "prefab")]
pub use inspect::{
    Arguments, Class, Document, Field, FieldValue, Inspect, Instance, Kind, KindBuilder,
};
pub use particles::ParticleEmitter;
#[cfg(feature = "physics")]
pub use physics::{Body, BodyKind, Joint, Physics, PhysicsOverlay};
pub use platform::{CrashReport, licenses};
#[cfg(feature = "prefab")]
pub use prefab::{Factory, Prefab};
pub use random::Random;
pub use scene::{
    Activity, Animatable, AnimatableExt, Animate, AnimationHandler, AnimationId, Animations,
    Appearance, AssetsReloaded, AttachError, Behavior, BehaviorId, Click, Collidable, Collision,
    CollisionPhase, Component, ComponentExt, Context, Coverage, CustomBehavior, Entity, EntityExt,
    EntityId, EntityRef, Handle, HitShape, Hover, HoverPhase, ListenerId, LookupError, Opaque,
    Outcome, Progress, Propagation, RenderKey, Renderable, ReparentError, Scene, SendError,
    Service, Signal, Tasks, Tick, TimerId, Touch, Touchable, Transformable, Transient, Value,
    Wheel, animate,
};
pub use sprite::{
    Group, ImageSprite, LineCap, LineJoin, NineSlice, Paint, RepeatingSprite, ShapeSprite, Sprite,
    Stroke, TextSprite,
};
pub use stage::{
    BackLeavesGame, Fade, Loading, Screen, ScreenExt, SlideIn, Stage, StageEvent, Transition,
};
#[cfg(feature = "design")]
pub use stage::{GameView, Tool, Workbench};
pub use storage::{OldSave, Save, Saves};
#[cfg(feature = "tables")]
pub use tables::Table;
pub use task::{Cancellation, TaskEvent, TaskId};
#[cfg(feature = "net")]
pub use task::{Packet, Request, Response, SocketEvent};
pub use testing::{Harness, Mismatch, Tolerance};
pub use text::{Align, Font, Markup, TextLayout};
#[cfg(feature = "prefab")]
pub use timeline::{Animator, Timeline};
#[cfg(feature = "translations")]
pub use translations::{TextArgument, Translations};
pub use ui::{
    AccessNode, Accessible, ActionButton, Anchored, Assist, Button, ColorPicker, Description,
    DragSlot, Dropdown, Gesture, GestureDetector, Label, Layout, ListView, NumberField, Pager,
    ProgressBar, Role, ScrollList, Skin, Slider, SplitPane, Tabs, TextField, Theme, Toggle,
    Tooltip, TouchButton, TreeView, VirtualStick, Widget, WidgetChange, WidgetInput,
};
pub use world::{
    AmbientLight, CameraView, FollowCamera, Light, PanCamera, Parallax, Stagger, Tile, TileLayout,
    TileMap, Tileset,
};
#[cfg(feature = "paths")]
pub use world::{
    AreaEntered, Arrived, FlowField, GoalUnreachable, NavArea, NavGrid, Navigate, NoRoute, Npc,
    NpcStatus, SavedWorld, World, WorldPlan, WorldTime,
};
#[cfg(feature = "tiled")]
pub use world::{MapObject, Properties, TiledMap};

#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "audio")]
    pub use crate::Sound as SoundFile;
    #[cfg(feature = "aseprite")]
    pub use crate::SpriteSheet as DrawingFile;
    #[cfg(feature = "tiled")]
    pub use crate::TiledMap as MapFile;
    #[cfg(feature = "prefab")]
    pub use crate::Timeline as TimelineFile;
    #[cfg(feature = "paths")]
    pub use crate::WorldPlan as WorldFile;
    #[cfg(feature = "prefab")]
    pub use crate::inspect::derive_support::*;
    pub use crate::platform::PACKAGE;
    pub use crate::scene::macro_support::*;
    #[cfg(not(feature = "aseprite"))]
    pub type DrawingFile = [u8];
    #[cfg(not(feature = "prefab"))]
    pub type TimelineFile = [u8];
    #[cfg(not(feature = "audio"))]
    pub type SoundFile = [u8];
    #[cfg(not(feature = "tiled"))]
    pub type MapFile = [u8];
    #[cfg(not(feature = "paths"))]
    pub type WorldFile = [u8];
}

/// What most game code needs: `use footlight::prelude::*;`.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        ActionButton, Activity, Align, Anchor, Anchored, Animatable, AnimatableExt,
        AnimationHandler, AnimationId, App, Appearance, Behavior, BlendMode, Bounds, Bump, Button,
        Canvas, Collidable, Collider, Collision, CollisionPhase, Color, Component, ComponentExt,
        Context, Controls, Damage, Delay, Died, Drone, DroneId, Easing, Effect, Entity, EntityExt,
        EntityId, Filter, Flags, Font, Gesture, GestureDetector, Gravity, Group, Handle, Harness,
        Health, HitShape, Image, ImageAnimation, ImageSprite, Input, Key, Kill, Label, Layout,
        Markup, Mesh, Motion, Mover, Moving, MovingEntity, NineSlice, Outline, PadButton, Pager,
        Paint, ParticleEmitter, Progress, ProgressBar, Propagation, Random, Reaction, Rect,
        Renderable, Repeater, RepeatingSprite, Scaling, Scene, Screen, ScreenExt, ScrollList,
        Service, Shape, ShapeSprite, Signal, Slide, Slider, Spring, Sprite, SpriteSheet, Stroke,
        TextField, TextSprite, Theme, Tick, Toggle, Touch, TouchButton, TouchPhase, Touchable,
        Transform, Transformable, Trend, Tween, Typewriter, Vec2, Vertex, VirtualStick, Widget,
        WidgetInput, animate, behavior, entity, inherit, vec2,
    };
}

/// Compiles and runs the code in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/from-java.md")]
#[doc = include_str!("../../docs/making-a-game.md")]
#[doc = include_str!("../../docs/recipes.md")]
#[doc = include_str!("../../docs/cheat-sheet.md")]
#[doc = include_str!("../../docs/sprites.md")]
#[doc = include_str!("../../docs/entities.md")]
#[doc = include_str!("../../docs/input.md")]
#[doc = include_str!("../../docs/widgets.md")]
#[cfg_attr(feature = "translations", doc = include_str!("../../docs/text.md"))]
#[cfg_attr(feature = "ink", doc = include_str!("../../docs/dialogue.md"))]
#[doc = include_str!("../../docs/replays.md")]
#[doc = include_str!("../../docs/animation.md")]
#[cfg_attr(feature = "prefab", doc = include_str!("../../docs/timelines.md"))]
#[doc = include_str!("../../docs/shapes.md")]
#[doc = include_str!("../../docs/particles.md")]
#[doc = include_str!("../../docs/effects.md")]
#[doc = include_str!("../../docs/lights.md")]
#[doc = include_str!("../../docs/cameras.md")]
#[doc = include_str!("../../docs/components.md")]
#[doc = include_str!("../../docs/services.md")]
#[doc = include_str!("../../docs/collisions.md")]
#[doc = include_str!("../../docs/movement.md")]
#[cfg_attr(feature = "paths", doc = include_str!("../../docs/pathfinding.md"))]
#[cfg_attr(feature = "prefab", doc = include_str!("../../docs/prefabs.md"))]
#[cfg_attr(feature = "prefab", doc = include_str!("../../docs/kinds.md"))]
#[cfg_attr(feature = "prefab", doc = include_str!("../../docs/snapshots.md"))]
#[cfg_attr(feature = "tables", doc = include_str!("../../docs/tables.md"))]
#[doc = include_str!("../../docs/assets.md")]
#[cfg_attr(feature = "tiled", doc = include_str!("../../docs/maps.md"))]
#[cfg_attr(feature = "paths", doc = include_str!("../../docs/worlds.md"))]
#[cfg_attr(feature = "physics", doc = include_str!("../../docs/physics.md"))]
#[cfg_attr(feature = "audio", doc = include_str!("../../docs/sound.md"))]
#[doc = include_str!("../../docs/saves.md")]
#[cfg_attr(feature = "net", doc = include_str!("../../docs/tasks.md"))]
#[doc = include_str!("../../docs/device.md")]
#[doc = include_str!("../../docs/android.md")]
#[doc = include_str!("../../docs/messages.md")]
#[doc = include_str!("../../docs/shipping.md")]
#[doc = include_str!("../../docs/testing.md")]
struct Manual;
