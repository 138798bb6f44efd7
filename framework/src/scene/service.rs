//! Systems that plug into a scene or a stage.

use std::any::{TypeId, type_name};

use downcast_rs::{Downcast, impl_downcast};

use super::entity::short_name;
use super::origin::Origin;
use super::{Context, EntityId, Host, Scene};

/// A system that runs beside the entities, such as physics, sound or a spawner.
///
/// One from [`Scene::add_service`] lives and halts with its scene. One from
/// [`App::with_service`](crate::App::with_service) belongs to the stage, and is handed whichever
/// scene is on top. Services run after the entities: the scene's, then the stage's, each in the
/// order they were added.
///
/// ```
/// # use footlight::prelude::*;
/// #[derive(Default)]
/// struct Graveyard { buried: usize }
///
/// impl Service for Graveyard {
///     fn on_entity_removed(&mut self, _: EntityId, _: &mut Context) {
///         self.buried += 1;
///     }
/// }
///
/// let mut scene = Scene::new();
/// scene.add_service(Graveyard::default());
/// let ghost = scene.add(Sprite::new());
/// scene.remove(ghost);
/// assert_eq!(scene.service::<Graveyard>().unwrap().buried, 1);
/// ```
#[expect(unused_variables, reason = "the names are documentation")]
#[doc(alias("Autoload", "Singleton", "System"))]
pub trait Service: Downcast {
    /// Called every frame.
    fn update(&mut self, cx: &mut Context) {}

    /// Called on every fixed step.
    fn fixed_update(&mut self, cx: &mut Context) {}

    /// Called after the screen's `update`, `on_resume` and `on_resize`, when nothing more will move before the scene
    /// is drawn: the place for what depends on the camera. It can be called more than once in a frame.
    fn late_update(&mut self, cx: &mut Context) {}

    /// Called for each entity after its `on_detach`, while it can still be read, so that the
    /// service can end whatever it kept for it.
    fn on_entity_removed(&mut self, entity: EntityId, cx: &mut Context) {}

    /// Called when updates stop: the game went to the background or, for a scene's service,
    /// another screen covered its own.
    fn on_pause(&mut self, cx: &mut Context) {}

    /// Called when updates start again.
    fn on_resume(&mut self, cx: &mut Context) {}
}
impl_downcast!(Service);

#[derive(Default)]
pub(super) struct Services(Vec<Slot>);

#[cfg_attr(not(feature = "prefab"), expect(dead_code))]
struct Slot {
    type_id: TypeId,
    type_name: fn() -> &'static str,
    origin: Origin,
    /// `None` while one of its hooks runs.
    service: Option<Box<dyn Service>>,
}

impl Services {
    #[track_caller]
    pub fn add<S: Service>(&mut self, service: S, origin: Origin) {
        let type_id = TypeId::of::<S>();
        let is_new = self.0.iter().all(|slot| slot.type_id != type_id);
        assert!(is_new, "the service `{}` was added twice", short_name(type_name::<S>()));
        self.0.push(Slot {
            type_id,
            type_name: type_name::<S>,
            origin,
            service: Some(Box::new(service)),
        });
    }
}

impl Host {
    /// For whatever runs the stage, between its frames.
    pub fn service<S: Service>(&self) -> Option<&S> {
        self.services.0.iter().find_map(|slot| slot.service.as_ref()?.downcast_ref())
    }

    /// Adds a service in place of any of its type.
    pub fn replace_service<S: Service>(&mut self, service: S) {
        self.services.0.retain(|slot| slot.type_id != TypeId::of::<S>());
        self.add_service(service);
    }
}

impl Scene {
    /// Adds a service that lasts as long as the scene.
    ///
    /// # Panics
    /// If the scene has one of this type already.
    #[track_caller]
    pub fn add_service(&mut self, service: impl Service) {
        // The hook that added it runs again.
        #[cfg(feature = "prefab")]
        if self.is_restoring() {
            self.services.0.retain(|slot| slot.type_id != std::any::Any::type_id(&service));
        }
        self.services.add(service, self.origins.current());
    }

    /// The scene's service of type `S` or, through a [`Context`], the stage's.
    ///
    /// # Panics
    /// If called from one of that service's own hooks.
    #[track_caller]
    pub fn service<S: Service>(&self) -> Option<&S> {
        let mut slots = self.services.0.iter().chain(&self.host.services.0);
        match &slots.find(|slot| slot.type_id == TypeId::of::<S>())?.service {
            Some(service) => service.downcast_ref(),
            None => running(type_name::<S>()),
        }
    }

    /// Like [`service`](Self::service), to change.
    ///
    /// # Panics
    /// If called from one of that service's own hooks.
    #[track_caller]
    pub fn service_mut<S: Service>(&mut self) -> Option<&mut S> {
        let mut slots = self.services.0.iter_mut().chain(&mut self.host.services.0);
        match &mut slots.find(|slot| slot.type_id == TypeId::of::<S>())?.service {
            Some(service) => service.downcast_mut(),
            None => running(type_name::<S>()),
        }
    }

    /// For a scene that has ended, and is kept only to be seen.
    pub(crate) fn drop_services(&mut self) {
        self.services.0.clear();
    }

    pub(crate) fn call_all_services(&mut self, hook: impl Fn(&mut dyn Service, &mut Context)) {
        self.call_scene_services(&hook);
        self.call_stage_services(&hook);
    }

    pub(crate) fn call_scene_services(&mut self, hook: impl Fn(&mut dyn Service, &mut Context)) {
        self.call_services(|scene| &mut scene.services, hook);
    }

    pub(crate) fn call_stage_services(&mut self, hook: impl Fn(&mut dyn Service, &mut Context)) {
        self.call_services(|scene| &mut scene.host.services, hook);
    }

    fn call_services(
        &mut self,
        list: fn(&mut Self) -> &mut Services,
        hook: impl Fn(&mut dyn Service, &mut Context),
    ) {
        for position in 0..list(self).0.len() {
            self.with_context(|cx| {
                // A restore between two hooks can have removed some.
                let Some(slot) = list(cx).0.get_mut(position) else { return };
                let mut service = slot.service.take().expect("hooks do not nest");
                let name = (slot.type_name)();
                cx.profile_as(name);
                hook(&mut *service, cx);
                list(cx).0[position].service = Some(service);
            });
        }
    }
}

#[track_caller]
fn running(type_name: &str) -> ! {
    panic!("the service `{}` is lent out to its own hook; use `self`", short_name(type_name))
}

#[cfg(feature = "prefab")]
impl Scene {
    pub(crate) fn listed_services(&self) -> impl Iterator<Item = super::Listed<'_>> {
        self.services.0.iter().map(|slot| super::Listed {
            serial: 0,
            origin: slot.origin,
            type_id: slot.type_id,
            type_name: (slot.type_name)(),
            variant: "",
            object: slot.service.as_deref().map(|service| service.as_any()),
        })
    }

    pub(crate) fn service_by_type(&mut self, type_id: TypeId) -> Option<&mut dyn std::any::Any> {
        let slot = self.services.0.iter_mut().find(|slot| slot.type_id == type_id)?;
        Some(slot.service.as_deref_mut()?.as_any_mut())
    }

    /// Not while the services are being called.
    pub(crate) fn remove_service(&mut self, type_id: TypeId) {
        self.services.0.retain(|slot| slot.type_id != type_id);
    }
}
