//! What scripts keep in each scene, and what they do once in each of its frames.

use std::any::Any;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use footlight::{AssetsReloaded, Context, Result};

use crate::events::ActionChanged;
use crate::object::Object;
use crate::runtime::Runtime;

/// A resource that no snapshot keeps.
pub struct Roster {
    pub serial: i64,
    /// The coroutines that wait for a frame, each with the time of the one in which it began to.
    pub waiting: Vec<(Weak<Object>, i64, f64)>,
    /// Prefabs and sounds by their paths, which would otherwise be read for each use.
    loaded: BTreeMap<String, Box<dyn Any>>,
    generation: u32,
    runtime: Weak<Runtime>,
}

impl Drop for Roster {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.upgrade() {
            runtime.has_lost_a_scene.set(true);
            runtime.failed_reload.take();
        }
    }
}

/// An event that nobody hears, whose continuation runs once nothing is lent out.
struct Later;

pub fn later(cx: &mut Context, work: impl FnOnce(&mut Context) + 'static) {
    cx.send_then(cx.root(), Later, |_, cx| work(cx));
}

impl Roster {
    pub fn of<'a>(runtime: &Rc<Runtime>, cx: &'a mut Context) -> &'a mut Self {
        if cx.try_resource::<Self>().is_none() {
            let (serial, generation, runtime) =
                (runtime.next_serial(), runtime.generation.get(), Rc::downgrade(runtime));
            let install = |cx: &mut Context| {
                cx.set_resource(Self {
                    serial,
                    waiting: Vec::new(),
                    loaded: BTreeMap::new(),
                    generation,
                    runtime: runtime.clone(),
                });
                // Ahead of maps and prefabs, which may name a new class.
                cx.listen_to(cx.root(), i32::MAX, move |_: &mut AssetsReloaded, cx| {
                    runtime
                        .upgrade()
                        .into_iter()
                        .for_each(|runtime| Self::follow_reload(&runtime, cx));
                });
            };
            cx.with_context(|cx| cx.transient(install));
        }
        cx.resource_mut()
    }

    pub fn cached<T: Clone + 'static>(
        &mut self,
        path: &str,
        load: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(known) = self.loaded.get(path).and_then(|any| any.downcast_ref::<T>()) {
            return Ok(known.clone());
        }
        load().inspect(|new| _ = self.loaded.insert(path.into(), Box::new(new.clone())))
    }

    fn follow_reload(runtime: &Rc<Runtime>, cx: &mut Context) {
        let serial = Some(Self::of(runtime, cx).serial);
        if runtime.failed_reload.get().is_some_and(|reporter| Some(reporter) != serial) {
            return;
        }
        runtime.forget_failures();
        let outcome = runtime.load_changed();
        runtime.failed_reload.set(serial.filter(|_| outcome.is_err()));
        if let Err(error) = outcome {
            return cx.fail(error);
        }
        let roster = Self::of(runtime, cx);
        if std::mem::replace(&mut roster.generation, runtime.generation.get())
            != runtime.generation.get()
        {
            let is_here =
                |object: &Rc<Object>| object.place.get().is_some_and(|place| place.scene == serial);
            runtime
                .live_objects()
                .into_iter()
                .filter(is_here)
                .for_each(|object| object.follow_reload(runtime, cx));
        }
    }

    pub fn run_frame(runtime: &Rc<Runtime>, cx: &mut Context) {
        let controls = cx.controls();
        let changes = controls
            .actions()
            .filter(|name| controls.was_pressed(name) || controls.was_released(name))
            .flat_map(|name| {
                // With both in one frame, the one that still holds came last.
                let (is_down, has_both) = (
                    controls.is_down(name),
                    controls.was_pressed(name) && controls.was_released(name),
                );
                let states = has_both.then_some(!is_down).into_iter().chain([if has_both {
                    is_down
                } else {
                    controls.was_pressed(name)
                }]);
                states.map(|is_down| ActionChanged { name: name.into(), is_down })
            });
        Vec::from_iter(changes).into_iter().for_each(|change| cx.broadcast(change));

        if !Self::of(runtime, cx).waiting.is_empty() {
            later(cx, Self::resume_waiting);
        }
    }

    fn resume_waiting(cx: &mut Context) {
        for (weak, task, since) in std::mem::take(&mut cx.resource_mut::<Self>().waiting) {
            let Some(object) = weak.upgrade().filter(|object| object.tasks.has(task)) else {
                continue;
            };
            if since == cx.elapsed() || object.is_frozen(cx) {
                cx.resource_mut::<Self>().waiting.push((weak, task, since));
            } else {
                object.resume(task, cx);
            }
        }
    }
}
