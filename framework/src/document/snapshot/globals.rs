//! The objects of a snapshot that are not in the tree: the screen, shared values, resources and services.

use std::any::{Any, TypeId};
use std::rc::Rc;

use crate::document::build::{References, check_fields, conform};
use crate::document::describe::{Describer, TRANSIENT_NODE};
use crate::document::storable::Losses;
use crate::inspect::{Document, Kind, Role};
use crate::prefab::Factory;
use crate::scene::{Listed, Origin, Scene};

#[derive(Clone, Copy, PartialEq)]
enum Home {
    Screen,
    Shared,
    Resources,
    Services,
}

const HOMES: [Home; 4] = [Home::Screen, Home::Shared, Home::Resources, Home::Services];

/// By [`Home`].
pub(super) struct Globals(pub [Vec<Document>; 4]);

impl Home {
    fn object(self, scene: &mut Scene, type_id: TypeId) -> Option<&mut dyn Any> {
        match self {
            Self::Screen => Some(scene.screen.as_mut()?.object())
                .filter(|screen| (**screen).type_id() == type_id),
            Self::Shared | Self::Resources => scene.resource_by_type(self == Self::Shared, type_id),
            Self::Services => scene.service_by_type(type_id),
        }
    }

    fn listed(self, scene: &Scene) -> Vec<Listed<'_>> {
        match self {
            Self::Screen => Vec::new(),
            Self::Shared | Self::Resources => {
                scene.listed_resources(self == Self::Shared).collect()
            }
            Self::Services => scene.listed_services().collect(),
        }
    }
}

pub(super) fn describe(factory: &Factory, scene: &mut Scene, losses: &mut Losses) -> Globals {
    let mut screen = scene.screen.take();
    let describer = Describer { factory, scene, is_storing: true };
    let own =
        screen.as_mut().map(|held| (held.type_name(), &*held.object())).filter(|(name, object)| {
            // A function or a closure has no fields to keep.
            size_of_val(*object) > 0 && !name.ends_with("{{closure}}") && !name.contains("fn(")
        });
    let mut own = own.map(|(type_name, object)| {
        let (type_id, origin) = (object.type_id(), Origin::default());
        Listed { serial: 0, origin, type_id, type_name, variant: "", object: Some(object) }
    });
    let globals = HOMES.map(|home| {
        let mut documents = Vec::new();
        for listed in own.take().into_iter().chain(home.listed(scene)) {
            // What a built-in part has set up is transient unless it is a kind.
            let is_stored = match factory.kind_of(&listed) {
                Some(_) => !factory.is_transient(listed.type_id),
                None => home != Home::Shared && !factory.leaves_out(&listed),
            };
            if is_stored {
                let document = describer.part(&listed);
                let is_remade =
                    matches!(home, Home::Screen | Home::Shared) || listed.origin.maker().is_some();
                if let Some(notes) = &document.notes
                    && let Some(cause) =
                        notes.problem.as_ref().or(notes.needs_code.as_ref().filter(|_| !is_remade))
                {
                    losses.add(&document, "", cause);
                }
                documents.push(document);
            }
        }
        documents
    });
    scene.screen = screen;
    Globals(globals)
}

/// Globals that have been checked against the game.
pub(super) struct Checked(Vec<Global>);

struct Global {
    home: Home,
    kind: Rc<Kind>,
    document: Document,
    /// For one that the scene lacks.
    object: Option<Box<dyn Any>>,
}

impl Globals {
    pub fn check(
        self,
        factory: &Factory,
        references: &mut References,
        scene: &mut Scene,
    ) -> Result<Checked, String> {
        let mut all = Vec::new();
        for (home, documents) in HOMES.into_iter().zip(self.0) {
            for mut document in documents {
                let kind = Rc::clone(factory.require_kind(document.kind())?);
                references.resolve(&mut document, Some(TRANSIENT_NODE), scene);
                let object = home.check(&kind, &document, factory, scene);
                let object = object.map_err(|cause| format!("`{}`: {cause}", kind.name()))?;
                all.push(Global { home, kind, document, object });
            }
        }
        Ok(Checked(all))
    }
}

impl Home {
    fn check(
        self,
        kind: &Kind,
        document: &Document,
        factory: &Factory,
        scene: &mut Scene,
    ) -> Result<Option<Box<dyn Any>>, String> {
        check_fields(kind, document)?;
        let is_service = matches!(kind.role, Role::Service(_));
        match self {
            _ if self.object(scene, kind.type_id).is_some_and(|object| kind.is(object)) => Ok(None),
            Self::Screen => Err("it is of this screen, and another is running".into()),
            Self::Shared => Err("the game must share one first".into()),
            _ if is_service != (self == Self::Services)
                || kind.role.is_part()
                || kind.is_entity() =>
            {
                Err("it is no longer the same sort of thing".into())
            }
            // The first entity that needs it sets it up.
            _ if kind.is_permanent => Ok(kind.create(&document.fields, true, factory).ok()),
            _ => kind.create(&document.fields, true, factory).map(Some),
        }
    }
}

impl Checked {
    /// Sets those that are there, which can refuse. If one does, all are put back.
    pub fn try_out(&self, scene: &mut Scene) -> Result<(), String> {
        let mut before = Vec::new();
        for global in
            self.0.iter().filter(|global| !global.kind.is_permanent || global.home == Home::Shared)
        {
            let Some(object) = global.home.object(scene, global.kind.type_id) else { continue };
            let mut old = Document::default();
            global.kind.read(object, true, &mut old.fields);
            before.push((global, old));
            if let Err(cause) = global.conform(scene) {
                for (Global { home, kind, .. }, old) in before {
                    home.object(scene, kind.type_id).map(|object| conform(kind, object, &old));
                }
                return Err(cause);
            }
        }
        Ok(())
    }

    /// Adds those that the scene lacks, and takes out those that play has added since.
    pub fn add_and_remove(&mut self, factory: &Factory, scene: &mut Scene) {
        for home in [Home::Resources, Home::Services] {
            let mut unstored = home.listed(scene);
            unstored.retain(|live| {
                let is_it =
                    |global: &Global| (global.home, global.kind.type_id) == (home, live.type_id);
                !self.0.iter().any(is_it) && !factory.is_transient(live.type_id)
            });
            for (type_id, origin) in
                Vec::from_iter(unstored.iter().map(|live| (live.type_id, live.origin)))
            {
                match factory.kind_of_type(type_id).filter(|kind| kind.is_permanent) {
                    Some(kind) if origin.is_transient() => {
                        self.0.push(Global {
                            home,
                            kind: Rc::clone(kind),
                            document: Document::default(),
                            object: None,
                        });
                    }
                    None if origin == Origin::default() && home == Home::Services => {
                        scene.remove_service(type_id)
                    }
                    None if origin == Origin::default() => scene.remove_resource(type_id),
                    _ => {}
                }
            }
        }
        for Global { home, kind, object, .. } in &mut self.0 {
            if let (Role::Service(add) | Role::Resource(add), Some(object)) =
                (kind.role, object.take())
                && home.object(scene, kind.type_id).is_none()
            {
                add(object, scene);
            }
        }
    }

    pub fn documents_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        self.0.iter_mut().map(|global| &mut global.document)
    }

    /// Returns what has gone wrong.
    pub fn conform(&self, scene: &mut Scene) -> Vec<String> {
        self.0.iter().filter_map(|global| global.conform(scene).err()).collect()
    }
}

impl Global {
    fn conform(&self, scene: &mut Scene) -> Result<(), String> {
        let Some(object) = self.home.object(scene, self.kind.type_id) else { return Ok(()) };
        conform(&self.kind, object, &self.document)
            .map(drop)
            .map_err(|cause| format!("`{}`: {cause}", self.kind.name()))
    }
}
