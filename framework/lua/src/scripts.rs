use std::fmt;
use std::rc::Rc;

use footlight::{
    Bump, Context, Damage, Died, EntityId, Error, ErrorKind, Factory, Kill, Result, Screen,
    Service, Value,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::events::Event;
use crate::roles::ScriptedScreen;
use crate::roster::Roster;
use crate::runtime::{Function, Runtime};
use crate::site::Site;
use crate::vm::{Limit, MAX_ARGUMENTS};

/// A game's Lua: one interpreter, with the classes of every `.lua` file among the assets.
///
/// Make one for each game, and pass it to [`App::with_service`](footlight::App::with_service). Clones share it. The
/// [crate's page](crate) has an example.
///
/// ```
/// # use footlight::{Assets, Factory, prelude::*};
/// # use footlight_lua::Scripts;
/// let assets = Assets::from_files([("coin.lua", r#"local Coin = class("Coin", "TextSprite")"#)]);
/// let scripts = Scripts::load(Factory::new(assets))?;
/// assert!(scripts.factory().kind("Coin").is_some());
///
/// let app = App::new("Mint", |_: &mut Context| {}).with_service(scripts);
/// # Ok::<(), footlight::Error>(())
/// ```
#[derive(Clone)]
pub struct Scripts(pub(crate) Rc<Runtime>);

impl Scripts {
    /// Runs every `.lua` file among the factory's assets, and adds their classes to the factory and its clones. So register the game's own
    /// kinds first, for classes to extend and scripts to spawn.
    ///
    /// # Errors
    /// If a file cannot be read or run, or a class is not right, naming the file and the cause.
    pub fn load(factory: Factory) -> Result<Self> {
        let runtime = Runtime::new(factory);
        runtime.load_changed()?;
        let scripts = Self(runtime).with_event::<Damage>("Damage").with_event::<Kill>("Kill");
        #[cfg(feature = "paths")]
        let scripts = scripts
            .with_event::<footlight::Arrived>("Arrived")
            .with_event::<footlight::NoRoute>("NoRoute");
        Ok(scripts.with_event::<Died>("Died").with_event::<Bump>("Bump"))
    }

    /// The factory that it was loaded with, which knows the classes.
    pub fn factory(&self) -> &Factory {
        &self.0.factory
    }

    /// Lets scripts call a function as `game.name(…)`.
    ///
    /// `A` is its one argument, a tuple of several, or `()`. Those and the result are any types that serde knows, and entities. An
    /// `Err` becomes an error in the script. As in any callback, the entity whose hook is running is lent out, so
    /// [`try_get`](footlight::Scene::try_get) is the way to fetch one that a script has passed.
    ///
    /// ```
    /// # use footlight::{Assets, Factory, prelude::*};
    /// # let scripts = footlight_lua::Scripts::load(Factory::new(Assets::default()))?;
    /// let scripts = scripts
    ///     .with_function("hour", |(), cx| cx.elapsed() / 60.0)
    ///     .with_function("heal", |(who, points): (EntityId, f32), cx| {
    ///         cx.component_mut::<Health>(who).map(|health| health.heal(points)).ok_or("it has no health")
    ///     });
    /// # Ok::<(), footlight::Error>(())
    /// ```
    #[must_use]
    pub fn with_function<A: DeserializeOwned, R: Serialize>(
        self,
        name: &str,
        function: impl Fn(A, &mut Context) -> R + 'static,
    ) -> Self {
        let call = Box::new(move |arguments: &[Value], cx: &mut Context| {
            Value::of(&function(read_arguments(arguments)?, cx))
        });
        let types = [std::any::type_name::<A>(), std::any::type_name::<R>()];
        self.0.functions.borrow_mut().insert(name.into(), Rc::new(Function { call, types }));
        self
    }

    /// Lets scripts send an event by this name, and hear it in a hook: `"DoorOpened"` in `on_door_opened`. They can change it and
    /// stop it, at priority 1. `Damage`, `Kill`, `Died` and `Bump` are known already.
    #[must_use]
    pub fn with_event<E: Serialize + DeserializeOwned + 'static>(self, name: &str) -> Self {
        self.0.events.borrow_mut().insert(name.into(), Event::of::<E>(name));
        self
    }

    /// Lets scripts open one of the game's own screens by this name.
    #[must_use]
    pub fn with_screen<S: Screen>(self, name: &str, make: impl Fn() -> S + 'static) -> Self {
        self.0.screens.borrow_mut().insert(name.into(), Rc::new(move || Box::new(make())));
        self
    }

    /// Runs a line of Lua as a prompt would, with an entity as `self`, and returns its values as text.
    ///
    /// ```
    /// # use footlight::{Assets, Factory, prelude::*};
    /// # let scripts = footlight_lua::Scripts::load(Factory::new(Assets::default()))?;
    /// let mut scene = Scene::new();
    /// let sign = scene.add(TextSprite::new("Shut")).id();
    /// assert_eq!(scene.with_context(|cx| scripts.evaluate("self.text, 6 * 7", Some(sign), cx))?, "Shut  42");
    /// # Ok::<(), footlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the line cannot be read, fails or meets a limit. No script is stopped by that.
    pub fn evaluate(&self, line: &str, this: Option<EntityId>, cx: &mut Context) -> Result<String> {
        const NAME: &str = "prompt";
        let (runtime, vm) = (&*self.0, &self.0.vm);
        let source = |body: String| {
            let joined =
                "for i = 1, all.n do all[i] = tostring(all[i]) end return table.concat(all, '  ')";
            format!(
                "return function(self) local all = table.pack((function() {body}\nend)()) {joined} end"
            )
        };
        let compiled = vm
            .compile(NAME, &source(format!("return {line}")))
            .or_else(|_| vm.compile(NAME, &source(line.into())));
        let file = compiled.map_err(|cause| script_error("Lua", cause))?;
        let outcome = Site::new(cx).run(runtime, || {
            let function = vm.call(file, &[])?;
            let this =
                this.map(|entity| runtime.handles.of_entity(runtime.memory(), entity).into());
            vm.call(function, &[this.unwrap_or_default()])
        });
        let text = outcome.map(|text| text.text().map(String::from).unwrap_or_default());
        text.map_err(|failure| {
            if failure.limit == Some(Limit::Memory) {
                vm.recover();
            }
            script_error("Lua", failure.message.lines().next().unwrap_or_default())
        })
    }

    /// A new screen of a class that extends `Screen`.
    ///
    /// # Errors
    /// If there is no such class.
    pub fn screen(&self, class: &str) -> Result<impl Screen + use<>> {
        ScriptedScreen::new(&self.0, class)
    }
}

/// One argument can be the whole of `A` or the start of a tuple, whose other members may be options.
fn read_arguments<A: DeserializeOwned>(arguments: &[Value]) -> Result<A> {
    let whole = match arguments {
        [] => Value::None.to(),
        [only] => only.to(),
        _ => Value::Tuple(arguments.into()).to(),
    };
    whole.or_else(|error| {
        let padded = |count| {
            Value::Tuple(
                arguments
                    .iter()
                    .cloned()
                    .chain(std::iter::repeat(Value::None))
                    .take(count)
                    .collect(),
            )
        };
        (arguments.len() + 1..=MAX_ARGUMENTS).find_map(|count| padded(count).to().ok()).ok_or(error)
    })
}

impl Service for Scripts {
    fn update(&mut self, cx: &mut Context) {
        #[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
        crate::annotations::write_if_asked(&self.0);
        self.0.begin_frame();
        self.0.check_spelling();
        // A change of screen hides the pause, and leaves the most garbage.
        if self.0.has_lost_a_scene.take() {
            self.0.vm.recover();
        }
        Roster::run_frame(&self.0, cx);
    }

    fn late_update(&mut self, cx: &mut Context) {
        if self.0.vm.take_overflow() {
            cx.fail(script_error(
                "Lua",
                format_args!("{}; does a table keep growing?", Limit::Memory),
            ));
        }
        self.0.report(cx);
    }
}

impl fmt::Debug for Scripts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Scripts").field(&Vec::from_iter(self.0.classes.borrow().keys())).finish()
    }
}

pub(crate) fn script_error(subject: impl fmt::Display, cause: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Script, subject, cause)
}
