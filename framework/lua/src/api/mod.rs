//! The functions that scripts call. lua/meta.lua documents each.

mod call;
mod entity;
mod fields;
mod input;
mod media;
mod net;
mod paths;
mod prelude;
mod random;
mod scene;
mod screens;
mod story;
mod vector;

use std::rc::Weak;

use call::Call;
pub use call::cause_of;

use crate::handles::Handles;
use crate::runtime::Runtime;
use crate::vm::{Outcome, PRELUDE, Table, Val, Vm};

/// Functions by name.
type Library = &'static [(&'static str, fn(&Call) -> Outcome)];

/// Returns the steps of loading.
pub fn install(vm: &Vm, handles: &Handles, runtime: &Weak<Runtime>) -> Table {
    let (memory, globals) = (vm.memory(), vm.memory().globals());
    let fill = |table: Table, prefix: &'static str, library: Library| {
        for &(name, function) in library {
            let runtime = runtime.clone();
            let native = move |arguments: &[Val]| match runtime.upgrade() {
                Some(runtime) => {
                    function(&Call { runtime: &runtime, name: [prefix, name], arguments })
                }
                // The prelude is being run.
                None => Ok(Val::Nil),
            };
            memory.set(table, memory.text(name), vm.function(native));
        }
        table
    };
    let modules: [(_, Library); 9] = [
        ("input.", input::INPUT),
        ("math.", random::MATH),
        ("net.", net::NET),
        ("paths.", paths::PATHS),
        ("saves.", media::SAVES),
        ("scene.", scene::SCENE),
        ("screens.", screens::SCREENS),
        ("sound.", media::SOUND),
        ("story.", story::STORY),
    ];
    for (prefix, library) in modules {
        let name = memory.text(prefix.trim_end_matches('.'));
        memory.set(
            globals,
            name,
            fill(globals.get(name).table().unwrap_or_else(|| memory.table()), prefix, library)
                .into(),
        );
    }
    for library in [vector::GLOBALS, media::GLOBALS, fields::GLOBALS] {
        fill(globals, "", library);
    }
    fill(handles.entity_methods, "entity:", entity::METHODS);
    fill(handles.metatable, "", fields::METAMETHODS);
    fill(memory.vector_metatable(), "", vector::METAMETHODS);
    memory.set(
        memory.vector_metatable(),
        vector::METHODS_KEY,
        fill(memory.table(), "vec2:", vector::METHODS).into(),
    );
    for (metatable, name) in [(handles.metatable, "object"), (memory.vector_metatable(), "vec2")] {
        ["__name", "__metatable"]
            .into_iter()
            .for_each(|key| memory.set(metatable, memory.text(key), memory.text(name)));
    }

    let native = memory.keep(fill(memory.record(vm.internals()), "", prelude::NATIVE));
    let run = |source| {
        let chunk = vm.compile(PRELUDE, source).unwrap_or_else(|cause| panic!("{cause}"));
        let arguments = [native, handles.script_methods, handles.entity_methods].map(Val::from);
        vm.call(chunk, &arguments).unwrap_or_else(|failure| panic!("{}", failure.message))
    };
    run(include_str!("../lua/sandbox.lua"));
    run(include_str!("../lua/tasks.lua"));
    run(include_str!("../lua/modules.lua")).table().expect("it returns its steps")
}
