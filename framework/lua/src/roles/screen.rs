use std::any::Any;
use std::rc::Rc;

use footlight::{Context, Error, Result, Screen, Value};

use super::{nothing, seconds};
use crate::class::{Hook, Role};
use crate::convert;
use crate::object::{Binding, Object, Place};
use crate::roster::later;
use crate::runtime::Runtime;
use crate::scripts::script_error;
use crate::site::Site;
use crate::vm::Val;

pub struct ScriptedScreen {
    pub object: Rc<Object>,
    /// Keeps them until it has entered, in case nothing else does.
    pub scripts: Option<Rc<Runtime>>,
}

impl ScriptedScreen {
    pub fn new(runtime: &Rc<Runtime>, name: &str) -> Result<Self> {
        let (classes, exposed) = (runtime.classes.borrow(), runtime.screens.borrow());
        let screens = || {
            classes
                .values()
                .filter(|class| class.declaration().role == Role::Screen)
                .map(|class| &class.name)
        };
        if !screens().any(|known| known == name) {
            return Err(Error::unknown(
                "the scripts",
                "screen",
                name,
                screens().chain(exposed.keys()),
            ));
        }
        let object = Object::new(&Rc::downgrade(runtime), name)
            .map_err(|cause| script_error(name, cause))?;
        Ok(Self { object, scripts: Some(Rc::clone(runtime)) })
    }

    fn run(&self, hook: Hook, cx: &mut Context) -> Option<Val> {
        self.object.call_hook(hook, &mut Site::new(cx), nothing)
    }

    fn take_turn(&self, hook: Hook, cx: &mut Context) {
        let dt = cx.dt();
        self.object.call_hook(hook, &mut Site::new(cx), seconds(dt));
    }
}

impl Object {
    pub fn enter(self: &Rc<Self>, cx: &mut Context) {
        let site = &mut Site::new(cx);
        self.call_hook(Hook::Enter, site, nothing);
        if !site.is_resuming {
            let screen = Rc::clone(self);
            later(cx, move |cx| screen.get_ready(false, cx));
        }
    }

    /// What `on_enter` has started was for a new game.
    pub fn get_ready(&self, is_restored: bool, cx: &mut Context) {
        if is_restored {
            self.tasks.end_all(cx);
        }
        self.call_hook(Hook::Ready, &mut Site::new(cx), |_| [Val::Bool(is_restored), Val::Nil]);
    }
}

impl Screen for ScriptedScreen {
    fn on_enter(&mut self, cx: &mut Context) {
        // Scripts are loaded before the game starts, and only then does hot reload see files that are newer than the build.
        if let Some(runtime) =
            self.scripts.as_ref().filter(|it| !it.has_entered_a_screen.replace(true))
        {
            // The reload that follows reports what is wrong.
            let _ = runtime.load_changed();
        }
        self.object.attach(Binding::Alone, Place { pacer: None, ..Place::at(cx.root()) }, cx);
        self.scripts = None;
        self.object.enter(cx);
    }

    fn on_resize(&mut self, cx: &mut Context) {
        self.run(Hook::Resize, cx);
    }

    fn update(&mut self, cx: &mut Context) {
        self.take_turn(Hook::Update, cx);
    }

    fn fixed_update(&mut self, cx: &mut Context) {
        self.take_turn(Hook::FixedUpdate, cx);
    }

    fn on_back(&mut self, cx: &mut Context) {
        if self.run(Hook::Back, cx).is_none() {
            cx.pop_screen();
        }
    }

    fn on_result(&mut self, result: Box<dyn Any>, cx: &mut Context) {
        let result = result.downcast::<Value>().unwrap_or_default();
        self.object.call_hook(Hook::Result, &mut Site::new(cx), |runtime| {
            [convert::to_lua(runtime, &result), Val::Nil]
        });
    }

    fn on_pause(&mut self, cx: &mut Context) {
        self.run(Hook::Pause, cx);
    }

    fn on_resume(&mut self, cx: &mut Context) {
        self.run(Hook::Resume, cx);
    }

    fn on_exit(&mut self, cx: &mut Context) {
        self.run(Hook::Exit, cx);
        self.object.detach(cx);
    }
}
