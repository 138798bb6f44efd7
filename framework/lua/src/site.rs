//! What a hook has been handed, for the functions that its script calls.

use footlight::{
    Collision, Context, Entity, EntityId, Factory, Inspector, LookupError, Random, Tick, Touch,
    Vec2,
};
use scoped_tls_hkt::scoped_thread_local;

use crate::class::Hook;
use crate::runtime::Runtime;
use crate::vm::{Failure, Outcome, Table, Val};

pub const REMOVED: &str = "this entity has been removed, or is on another screen";
const NO_SCENE: &str = "an animation handler can reach only its owner, and not the scene";
const NO_HOOK: &str =
    "there is no scene while a file is loaded; do this in a hook such as `on_attach`";

/// Hides a site's lifetimes, of which the thread's variable can have only one.
trait AnySite {
    fn visit(&mut self, visit: &mut dyn FnMut(&mut Site));
}

scoped_thread_local!(static mut SITE: for<'a> &'a mut (dyn AnySite + 'a));

pub enum Reach<'a, 'b> {
    Scene(&'a mut Context<'b>),
    Tick(&'a mut Tick<'b>),
}

/// What a hook's version in Rust needs.
#[derive(Clone, Copy)]
pub enum Cause<'a> {
    None,
    Touch(&'a Touch),
    Collision(&'a Collision),
}

pub struct Site<'a, 'b> {
    pub reach: Reach<'a, 'b>,
    /// The entity of `me`, which the scene does not have meanwhile.
    pub lent: Option<&'a mut dyn Entity>,
    /// The table of the object that is running.
    pub this: Option<Table>,
    pub hook: Option<Hook>,
    /// `None` once the base's version of the hook has run.
    pub cause: Option<Cause<'a>>,
    pub spawned: Vec<EntityId>,
    /// The first coroutine that the hook has started.
    pub first_task: Option<i64>,
    /// A screen has asked to be restored.
    pub is_resuming: bool,
    /// While this is there, the lent entity's position also lies in `this` as `x` and `y`. A script that moves in each frame
    /// then calls no Rust, which would cost more than all the rest.
    mirrored: Option<Vec2>,
}

impl AnySite for Site<'_, '_> {
    fn visit(&mut self, visit: &mut dyn FnMut(&mut Site)) {
        visit(self);
    }
}

/// Runs `work` on the site of the hook that is running.
pub fn with<R>(runtime: &Runtime, work: impl FnOnce(&mut Site) -> Outcome<R>) -> Outcome<R> {
    let (mut work, mut result) = (Some(work), None);
    if SITE.is_set() {
        SITE.with(|site| {
            site.visit(&mut |site| {
                let was_mirrored = site.mirrored.is_some();
                result = work.take().map(|work| site.end_mirror(runtime).and_then(|()| work(site)));
                if was_mirrored {
                    site.begin_mirror(runtime);
                }
            });
        });
    }
    result.unwrap_or_else(|| Err(NO_HOOK.into()))
}

impl<'a, 'b> Site<'a, 'b> {
    #[inline]
    pub fn of(reach: Reach<'a, 'b>, lent: Option<&'a mut dyn Entity>) -> Self {
        Self {
            reach,
            lent,
            this: None,
            hook: None,
            cause: Some(Cause::None),
            spawned: Vec::new(),
            first_task: None,
            is_resuming: false,
            mirrored: None,
        }
    }

    pub fn new(cx: &'a mut Context<'b>) -> Self {
        Self::of(Reach::Scene(cx), None)
    }

    #[inline]
    pub fn lending(entity: &'a mut dyn Entity, cx: &'a mut Context<'b>) -> Self {
        Self::of(Reach::Scene(cx), Some(entity))
    }

    /// Has this be the site of a call into Lua.
    #[inline(always)]
    pub fn run<R>(
        &mut self,
        runtime: &Runtime,
        call: impl FnOnce() -> Result<R, Box<Failure>>,
    ) -> Result<R, Box<Failure>> {
        match (SITE.set(self, call), self.end_mirror(runtime)) {
            (Ok(_), Err(cause)) => Err(Failure::plain(cause.to_string())),
            (result, _) => result,
        }
    }

    /// `this` must be the lent entity's table.
    #[inline(always)]
    pub fn begin_mirror(&mut self, runtime: &Runtime) {
        let Some((table, placed)) =
            self.this.zip(self.lent.as_deref().and_then(Entity::as_transformable))
        else {
            return;
        };
        let position = placed.position();
        for (key, number) in runtime.axes.into_iter().zip(position.to_array()) {
            if !table.update(key, Some(number.into())) {
                runtime.memory().set(table, Val::Text(key), number.into());
            }
        }
        self.mirrored = Some(position);
    }

    #[inline(always)]
    fn end_mirror(&mut self, runtime: &Runtime) -> Outcome<()> {
        let Some((old, table)) = self.mirrored.take().zip(self.this) else { return Ok(()) };
        let [x, y] = runtime.axes;
        let (Some(x), Some(y)) = (table.take_number(x), table.take_number(y)) else {
            return Err(
                "`self.x` or `self.y` has been set to something that is not a number".into()
            );
        };
        let new = Vec2::new(x as f32, y as f32);
        if new != old
            && let Some(placed) = self.lent.as_deref_mut().and_then(Entity::as_transformable_mut)
        {
            placed.set_position(new);
        }
        Ok(())
    }

    pub fn me(&self) -> EntityId {
        match &self.reach {
            Reach::Scene(cx) => cx.me(),
            Reach::Tick(tick) => tick.me(),
        }
    }

    pub fn cx(&mut self) -> Outcome<&mut Context<'b>> {
        if let Reach::Scene(cx) = &mut self.reach { Ok(cx) } else { Err(NO_SCENE.into()) }
    }

    pub fn random(&mut self) -> &mut Random {
        match &mut self.reach {
            Reach::Scene(cx) => cx.random(),
            Reach::Tick(tick) => tick.random(),
        }
    }

    /// An entity can be read to the end of the hook in which it removes itself.
    pub fn entity(&self, id: EntityId) -> Outcome<&dyn Entity> {
        match (self.lent.as_deref().filter(|_| self.me() == id), &self.reach) {
            (Some(lent), _) => Ok(lent),
            (None, Reach::Scene(cx)) => cx.try_get(id).map_err(explain),
            (None, Reach::Tick(_)) => Err(NO_SCENE.into()),
        }
    }

    pub fn entity_mut(&mut self, id: EntityId) -> Outcome<&mut dyn Entity> {
        let is_me = self.me() == id;
        match (self.lent.as_deref_mut().filter(|_| is_me), &mut self.reach) {
            (Some(lent), _) => Ok(lent),
            (None, Reach::Scene(cx)) => cx.try_get_mut(id).map_err(explain),
            (None, Reach::Tick(_)) => Err(NO_SCENE.into()),
        }
    }

    pub fn inspect<'s>(&'s mut self, factory: &'s Factory, id: EntityId) -> Outcome<Inspector<'s>> {
        self.entity(id)?;
        let is_me = self.me() == id;
        Ok(match (self.lent.as_deref_mut().filter(|_| is_me), &mut self.reach) {
            (Some(lent), Reach::Scene(cx)) => factory.inspect_lent(lent, Some(cx)),
            (Some(lent), Reach::Tick(_)) => factory.inspect_lent(lent, None),
            (None, Reach::Scene(cx)) => factory.inspect(cx, id)?,
            (None, Reach::Tick(_)) => return Err(NO_SCENE.into()),
        })
    }

    /// The context, if the entity is there.
    pub fn cx_with(&mut self, id: EntityId) -> Outcome<&mut Context<'b>> {
        self.entity(id)?;
        self.cx()
    }
}

fn explain(error: LookupError) -> Box<dyn std::error::Error> {
    if error == LookupError::Stale {
        REMOVED.into()
    } else {
        "this entity is in the middle of a callback".into()
    }
}
