//! Scripts that go on an entity, which they know as `self.owner`.

use std::rc::Rc;

use footlight::prelude::*;

use super::{collision_table, nothing, seconds};
use crate::class::Hook;
use crate::object::{Binding, Object, Place};
use crate::runtime::Runtime;
use crate::site::{Reach, Site};
use crate::vm::Val;

pub struct ScriptedComponent {
    pub object: Rc<Object>,
}

pub struct ScriptedHandler {
    pub object: Rc<Object>,
}

pub struct ScriptedDrone {
    pub object: Rc<Object>,
}

impl ScriptedComponent {
    fn take_turn(&self, hook: Hook, owner: &mut dyn Entity, cx: &mut Context) -> Activity {
        let dt = cx.dt();
        self.object
            .call_hook(hook, &mut Site::lending(owner, cx), seconds(dt))
            .map_or(Activity::Asleep, |_| Activity::Awake)
    }
}

impl Component for ScriptedComponent {
    fn on_attach(&mut self, owner: &mut dyn Entity, cx: &mut Context) {
        self.object.attach(Binding::PartOf(cx.me()), Place::at(cx.me()), cx);
        self.object.call_hook(Hook::Attach, &mut Site::lending(owner, cx), nothing);
    }

    fn on_detach(&mut self, owner: &mut dyn Entity, cx: &mut Context) {
        self.object.call_hook(Hook::Detach, &mut Site::lending(owner, cx), nothing);
        self.object.detach(cx);
    }

    fn update(&mut self, owner: &mut dyn Entity, cx: &mut Context) -> Activity {
        self.take_turn(Hook::Update, owner, cx)
    }

    fn fixed_update(&mut self, owner: &mut dyn Entity, cx: &mut Context) -> Activity {
        self.take_turn(Hook::FixedUpdate, owner, cx)
    }

    fn on_collision(&mut self, collision: &Collision, owner: &mut dyn Entity, cx: &mut Context) {
        self.object.call_hook(Hook::Collision, &mut Site::lending(owner, cx), |runtime| {
            collision_table(runtime, collision)
        });
    }

    fn variant(&self) -> &str {
        &self.object.class.name
    }
}

impl AnimationHandler for ScriptedHandler {
    fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
        let Some(runtime) = self.object.runtime() else {
            return Progress::Finished { unused: tick.dt() };
        };
        self.object.bind(&runtime, Binding::PartOf(tick.me()));
        let dt = tick.dt();
        let result = tick.profile(&self.object.class.name, |tick| {
            let site = &mut Site::of(Reach::Tick(tick), Some(target));
            self.object.call_hook(Hook::Advance, site, seconds(dt))
        });
        // One that has failed stays, to go on when its file is mended.
        match result {
            Some(is_done) if is_done.is_true() => Progress::Finished { unused: 0.0 },
            _ => Progress::Running,
        }
    }
}

impl ScriptedDrone {
    fn run(&self, hook: Hook, cx: &mut Context, arguments: impl FnOnce(&Runtime) -> [Val; 2]) {
        if self.object.class.has(hook) {
            self.object.with_site(cx, |site| self.object.call_hook(hook, site, arguments));
        }
    }
}

impl Drone for ScriptedDrone {
    fn on_start(&mut self, me: DroneId, cx: &mut Context) {
        let owner = me.linked().unwrap_or(cx.root());
        self.object.attach(
            Binding::PartOf(owner),
            Place { target: owner, ..Place::at(cx.me()) },
            cx,
        );
        self.run(Hook::Attach, cx, nothing);
    }

    fn update(&mut self, _: DroneId, cx: &mut Context) {
        let dt = cx.dt();
        self.run(Hook::Update, cx, seconds(dt));
    }

    fn fixed_update(&mut self, _: DroneId, cx: &mut Context) {
        let dt = cx.dt();
        self.run(Hook::FixedUpdate, cx, seconds(dt));
    }

    fn on_end(&mut self, _: DroneId, cx: &mut Context) {
        self.run(Hook::Detach, cx, nothing);
        self.object.detach(cx);
    }
}
