use std::fmt;
use std::rc::Rc;

use footlight::prelude::*;
use footlight::{Animations, CustomBehavior, Error, Instance, Result, Value, custom_behaviors};
use serde::de::DeserializeOwned;

use super::{collision_table, nothing};
use crate::class::{Class, Hook};
use crate::hit_shape;
use crate::lookahead::Extent;
use crate::object::{Binding, Object, Place};
use crate::runtime::Runtime;
use crate::scripts::script_error;
use crate::site::{Cause, Site};
use crate::vm::{Table, Val};

/// An entity whose class is written in Lua.
///
/// It extends the kind that its class names, so [`cast`](EntityExt::cast) and queries find it as that too. It has that kind's
/// behaviours, and is also `Touchable` or `Collidable` if its class has `on_touch` or `on_collision`.
///
/// ```
/// # use footlight::{Assets, Factory, prelude::*};
/// # use footlight_lua::{Scripted, Scripts};
/// let door = r#"class("Door", "Sprite").params = { key = "brass" }"#;
/// let scripts = Scripts::load(Factory::new(Assets::from_files([("door.lua", door), ("gate.ron", "Door()")])))?;
/// let (gate, mut scene) = (scripts.factory().load("gate.ron")?, Scene::new());
/// scene.with_context(|cx| cx.spawn(&gate, cx.root(), Vec2::ZERO));
///
/// let (_, door) = scene.all::<Scripted>().find(|(_, entity)| entity.is_a("Door")).unwrap();
/// assert_eq!(door.get::<String>("key")?, "brass");
/// assert_eq!(scene.count::<Sprite>(), scene.count::<Group>() + 1);
/// # Ok::<(), footlight::Error>(())
/// ```
pub struct Scripted {
    base: Box<dyn Entity>,
    pub(crate) object: Rc<Object>,
    /// What each frame needs of the object, which would otherwise be fetched from memory for them.
    class: Rc<Class>,
    table: Option<Table>,
    /// The scene asks only once.
    is_collidable: bool,
    /// Unless it has its class's.
    own_hit_shape: Option<Box<HitShape>>,
}

impl Scripted {
    pub(super) fn new(base: Box<dyn Entity>, object: Rc<Object>) -> Self {
        Self {
            base,
            class: Rc::clone(&object.class),
            table: None,
            is_collidable: object.class.has(Hook::Collision),
            own_hit_shape: None,
            object,
        }
    }

    /// Whether it is of this Lua class, or of one that extends it.
    pub fn is_a(&self, class: &str) -> bool {
        self.class.extends(class)
    }

    /// A field that its class declares. To change one, use [`Factory::patch`](footlight::Factory::patch).
    ///
    /// # Errors
    /// If there is no such field, or it does not hold a `T`.
    pub fn get<T: DeserializeOwned>(&self, field: &str) -> Result<T> {
        let (class, declaration) = (format!("`{}`", self.class()), self.class.declaration());
        if declaration.field(field).is_none() {
            return Err(Error::unknown(
                class,
                "field",
                field,
                declaration.fields.iter().map(|field| &field.name),
            ));
        }
        self.field(field)
            .map_err(|held| script_error(class, format_args!("`{field}` holds {held}")))?
            .to()
    }

    /// Its `hit_shape`, if its class declares one.
    fn declared_hit_shape(&self) -> Option<HitShape> {
        let declaration = self.class.declaration();
        let default = declaration.hit_shape.as_ref()?;
        Some(self.own_hit_shape.as_deref().unwrap_or(default).clone())
    }

    /// The version of a hook that its base in Rust has. It gives what the script's own would.
    pub(crate) fn call_base(&mut self, hook: Hook, cause: Cause, cx: &mut Context) -> Val {
        match (hook, cause) {
            (Hook::Attach, _) => self.base.on_attach(cx),
            (Hook::Detach, _) => self.base.on_detach(cx),
            (Hook::Update, _) => _ = self.base.update(cx),
            (Hook::FixedUpdate, _) => _ = self.base.fixed_update(cx),
            (_, Cause::Touch(touch)) => {
                return Val::Bool(
                    self.base
                        .as_touchable_mut()
                        .is_some_and(|base| base.on_touch(touch, cx) == Propagation::Stop),
                );
            }
            (_, Cause::Collision(collision)) => {
                self.base
                    .behavior_mut::<dyn Collidable>()
                    .into_iter()
                    .for_each(|base| base.on_collision(collision, cx));
            }
            _ => {}
        }
        Val::Nil
    }

    /// Runs the script's version of a hook, or else its base's.
    fn run(
        &mut self,
        hook: Hook,
        cause: Cause,
        cx: &mut Context,
        arguments: impl FnOnce(&Runtime) -> [Val; 2],
    ) -> Val {
        let object = Rc::clone(&self.object);
        let site = &mut Site::lending(self, cx);
        site.cause = Some(cause);
        match (object.call_hook(hook, site, arguments), site.cause.is_some()) {
            (None, true) => self.call_base(hook, cause, cx),
            (result, _) => result.unwrap_or_default(),
        }
    }

    /// Whether the script has this hook, and is running.
    #[inline]
    fn take_turn(&mut self, hook: Hook, cx: &mut Context) -> bool {
        // With or without the hook, since its base's and its handlers' time is the class's too.
        cx.profile_as(&self.class.name);
        let Some(runtime) = self.class.has(hook).then(|| self.class.runtime()).flatten() else {
            return false;
        };
        if self.class.has_stopped_any() && self.object.is_stopped(&runtime) {
            return false;
        }
        let (function, Some(table), dt) = (self.class.hook(hook), self.table, cx.dt()) else {
            return false;
        };
        let [header, fields] = table.extents();
        runtime.lookahead.note_turn([Extent::of(self), Extent::of(&*self.base), header, fields]);
        let site = &mut Site::lending(self, cx);
        (site.this, site.hook) = (Some(table), Some(hook));
        site.begin_mirror(&runtime);
        let outcome = site.run(&runtime, || runtime.vm.take_turn(function, table, dt));
        if let Err(failure) = outcome
            && let Some(object) = runtime.object_of(table)
        {
            object.stop(&runtime, &failure.message, failure.limit, site);
        }
        true
    }
}

impl Instance for Scripted {
    fn class(&self) -> &str {
        &self.class.name
    }

    fn field(&self, name: &str) -> Result<Value, String> {
        match (name == hit_shape::NAME).then(|| self.declared_hit_shape()).flatten() {
            Some(shape) => Ok(hit_shape::write(&shape)),
            None => self.object.field(name),
        }
    }

    fn set_field(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let declaration = self.class.declaration();
        let Some(default) = declaration.hit_shape.as_ref().filter(|_| name == hit_shape::NAME)
        else {
            return self.object.set_field(name, value);
        };
        let shape = hit_shape::read(value)?;
        self.own_hit_shape = (shape != *default).then(|| Box::new(shape));
        Ok(())
    }
}

impl Entity for Scripted {
    fn on_attach(&mut self, cx: &mut Context) {
        self.object.attach(Binding::Entity(cx.me()), Place::at(cx.me()), cx);
        self.table = self.object.table();
        self.run(Hook::Attach, Cause::None, cx, nothing);
    }

    fn on_detach(&mut self, cx: &mut Context) {
        self.run(Hook::Detach, Cause::None, cx, nothing);
        self.object.detach(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        if self.take_turn(Hook::Update, cx) { Activity::Awake } else { self.base.update(cx) }
    }

    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        if self.take_turn(Hook::FixedUpdate, cx) {
            Activity::Awake
        } else {
            self.base.fixed_update(cx)
        }
    }

    fn has_fixed_update(&self) -> bool {
        self.class.has(Hook::FixedUpdate) || self.base.has_fixed_update()
    }

    fn base(&self) -> Option<&dyn Entity> {
        Some(&*self.base)
    }

    fn base_mut(&mut self) -> Option<&mut dyn Entity> {
        Some(&mut *self.base)
    }

    fn as_animatable(&self) -> Option<&dyn Animatable> {
        self.base.as_animatable().and(Some(self))
    }

    fn as_animatable_mut(&mut self) -> Option<&mut dyn Animatable> {
        self.base.as_animatable().is_some().then_some(self)
    }

    fn as_touchable(&self) -> Option<&dyn Touchable> {
        if self.class.is_touchable() { Some(self) } else { self.base.as_touchable() }
    }

    fn as_touchable_mut(&mut self) -> Option<&mut dyn Touchable> {
        if self.class.is_touchable() { Some(self) } else { self.base.as_touchable_mut() }
    }

    fn custom_behaviors(&self) -> &'static [CustomBehavior] {
        if self.is_collidable { custom_behaviors![Collidable] } else { &[] }
    }
}

/// So that handlers see it and not its base.
impl Animatable for Scripted {
    fn animations(&self) -> &Animations {
        self.base.as_animatable().expect("the base is `Animatable`").animations()
    }

    fn animations_mut(&mut self) -> &mut Animations {
        self.base.as_animatable_mut().expect("the base is `Animatable`").animations_mut()
    }
}

impl Touchable for Scripted {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        let result = self.run(Hook::Touch, Cause::Touch(touch), cx, |runtime| {
            let memory = runtime.memory();
            let fields = [
                ("phase", memory.text(&format!("{:?}", touch.phase()))),
                ("pointer", memory.text(&format!("{:?}", touch.pointer()))),
                ("position", Val::Vector(touch.position())),
                ("world_position", Val::Vector(touch.world_position())),
                ("screen_position", Val::Vector(touch.screen_position())),
                ("delta", Val::Vector(touch.delta())),
                ("is_tap", Val::Bool(touch.is_tap())),
                ("is_drag", Val::Bool(touch.is_drag())),
                ("is_inside", Val::Bool(touch.is_inside())),
            ];
            [memory.record(fields).into(), Val::Nil]
        });
        if result == Val::Bool(false) { Propagation::Continue } else { Propagation::Stop }
    }

    fn hit_shape(&self) -> HitShape {
        self.declared_hit_shape()
            .or_else(|| Some(self.base.as_touchable()?.hit_shape()))
            .unwrap_or(HitShape::Bounds)
    }
}

impl Collidable for Scripted {
    fn on_collision(&mut self, collision: &Collision, cx: &mut Context) {
        self.run(Hook::Collision, Cause::Collision(collision), cx, |runtime| {
            collision_table(runtime, collision)
        });
    }
}

impl fmt::Debug for Scripted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Scripted").field(&self.class()).finish()
    }
}
