//! The scene's copies of prefabs, which follow their files as those are saved again.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::Prefab;
use super::renewal::{Renewal, Wanted};
use super::template::{Node, Peers, Template};
use crate::inspect::get;
use crate::scene::{AssetsReloaded, Context, EntityId, Propagation, SCREEN, Scene, Service, Value};

/// By their top entities.
#[derive(Default)]
pub(crate) struct Instances(BTreeMap<EntityId, Instance>);

pub(crate) struct Instance {
    prefab: Prefab,
    /// The version that it was made from.
    template: Rc<Template>,
    /// The number that each of its entities has in that.
    numbers: FxHashMap<EntityId, usize>,
    /// Where it was spawned, unless a snapshot has brought it back.
    #[cfg_attr(not(feature = "tiled"), expect(dead_code))]
    offset: Option<Vec2>,
}

impl Prefab {
    /// `entities` are those of a new copy, by number.
    pub(super) fn follow(&self, entities: &[EntityId], offset: Vec2, cx: &mut Context) {
        if self.factory().assets().can_change() {
            let numbers = entities.iter().copied().zip(0..).collect();
            let (prefab, template, offset) = (self.clone(), self.template(), Some(offset));
            Instances::of(cx).0.insert(entities[0], Instance { prefab, template, numbers, offset });
        }
    }

    /// Follows a copy that a snapshot has brought back, unless it is part of another.
    pub(crate) fn follow_restored(&self, copy: EntityId, cx: &mut Context) {
        if !self.factory().assets().can_change()
            || Instances::find(cx, copy).is_some_and(|found| found.0 != copy)
        {
            return;
        }
        let mut instance = Instances::of(cx).0.remove(&copy).unwrap_or_else(|| Instance {
            prefab: self.clone(),
            template: self.template(),
            numbers: FxHashMap::from_iter([(copy, 0)]),
            offset: None,
        });
        instance.numbers.retain(|entity, _| cx.contains(*entity));
        let mut entities = instance.entities();
        recognize_children(&instance.template.top, &mut entities, &mut instance.numbers, cx);
        Instances::of(cx).0.insert(copy, instance);
    }

    /// Makes a copy of any prefab into one of this, as if that had been spawned at `offset`.
    #[cfg(feature = "tiled")]
    pub(crate) fn take_over(
        &self,
        copy: EntityId,
        offset: Vec2,
        is_reset: bool,
        peers: Peers,
        cx: &mut Context,
    ) {
        if let Some(instance) = Instances::of(cx).0.get_mut(&copy) {
            (instance.prefab, instance.offset) = (self.clone(), Some(offset));
            Instances::renew(copy, Wanted { top_at: Some(offset), is_reset }, peers, cx);
        }
    }
}

/// A snapshot does not say which entity is which of its prefab's, so they are told by name and prefab, in order.
fn recognize_children(
    node: &Node,
    entities: &mut [Option<EntityId>],
    numbers: &mut FxHashMap<EntityId, usize>,
    scene: &Scene,
) {
    let Some(parent) = entities[node.number] else { return };
    let mut strangers = FxHashMap::<_, std::collections::VecDeque<_>>::default();
    for child in scene.children(parent).filter(|child| !numbers.contains_key(child)) {
        if scene.origin_of(child).maker().is_none_or(|maker| maker == SCREEN) {
            let likeness = (scene.name(child).unwrap_or_default(), scene.prefab_of(child));
            strangers.entry(likeness).or_default().push_back(child);
        }
    }
    for child in node.children.iter().filter(|child| entities[child.number].is_none()) {
        let alike = strangers.get_mut(&(child.name(), child.prefab.as_ref()));
        numbers
            .extend(alike.and_then(|alike| alike.pop_front()).map(|found| (found, child.number)));
    }
    for child in scene.children(parent) {
        numbers.get(&child).into_iter().for_each(|number| entities[*number] = Some(child));
    }
    node.children.iter().for_each(|child| recognize_children(child, entities, numbers, scene));
}

impl Node {
    /// Empty if it has none.
    pub fn name(&self) -> &str {
        if let Some(Value::Text(name)) = get(&self.common, "name") { name } else { "" }
    }
}

impl Instance {
    fn entities(&self) -> Vec<Option<EntityId>> {
        let mut entities = vec![None; self.template.entity_count];
        self.numbers.iter().for_each(|(entity, number)| entities[*number] = Some(*entity));
        entities
    }
}

impl Instances {
    fn of<'a>(cx: &'a mut Context) -> &'a mut Self {
        if cx.service::<Self>().is_none() {
            cx.install(|cx| {
                cx.add_service(Self::default());
                cx.listen_to(cx.root(), 2, |_: &mut AssetsReloaded, cx| {
                    Self::reload(cx);
                    Propagation::Continue
                });
            });
        }
        cx.service_mut().expect("it was just added")
    }

    /// The top of the copy that an entity is part of, that copy, and the entity's number in it.
    fn find(scene: &Scene, entity: EntityId) -> Option<(EntityId, &Instance, usize)> {
        let all = &scene.service::<Self>()?.0;
        scene.lineage(entity).find_map(|top| {
            let instance = all.get(&top)?;
            Some((top, instance, *instance.numbers.get(&entity)?))
        })
    }

    /// Whether an entity is the top of a copy.
    #[cfg(feature = "tiled")]
    pub fn has(scene: &Scene, entity: EntityId) -> bool {
        scene.service::<Self>().is_some_and(|all| all.0.contains_key(&entity))
    }

    fn reload(cx: &mut Context) {
        let is_outdated = |copy: &Instance| !Rc::ptr_eq(&copy.prefab.template(), &copy.template);
        let outdated = Self::of(cx).0.iter().filter(|(_, copy)| is_outdated(copy));
        for top in Vec::from_iter(outdated.map(|(top, _)| *top)) {
            Self::renew(top, Wanted { top_at: None, is_reset: false }, Peers::NONE, cx);
        }
    }

    fn renew(top: EntityId, wanted: Wanted, peers: Peers, cx: &mut Context) {
        let Some(mut copy) = Self::of(cx).0.remove(&top).filter(|_| cx.contains(top)) else {
            return;
        };
        let (new, factory) = (copy.prefab.template(), copy.prefab.factory());
        let entities =
            Renewal::run(&new, &copy.template, &copy.entities(), factory, wanted, peers, cx);
        (copy.template, copy.numbers) = (new, entities.into_iter().zip(0..).collect());
        Self::of(cx).0.insert(top, copy);
    }
}

#[cfg(feature = "design")]
impl Instances {
    /// The top of each copy, with how many entities it has.
    pub fn tops(scene: &Scene) -> impl Iterator<Item = (EntityId, usize)> {
        let all = scene.service::<Self>().into_iter().flat_map(|all| &all.0);
        all.filter(|(top, _)| scene.contains(**top)).map(|(top, copy)| (*top, copy.numbers.len()))
    }

    /// Brings a copy back to what its prefab says.
    pub fn reset(top: EntityId, cx: &mut Context) {
        let top_at = Self::of(cx).0.get(&top).and_then(|copy| copy.offset);
        Self::renew(top, Wanted { top_at, is_reset: true }, Peers::NONE, cx);
    }

    /// How an entity is reached from the top of its copy.
    pub fn trail(scene: &Scene, entity: EntityId) -> Option<Trail<'_>> {
        let (_, copy, number) = Self::find(scene, entity)?;
        let (mut node, mut steps) = (&copy.template.top, Vec::new());
        while node.number != number {
            let index = node.children.partition_point(|child| child.number <= number) - 1;
            node = &node.children[index];
            steps.push((index, !node.name().is_empty(), &node.span));
        }
        let prefab = copy.template.top.prefab.as_ref();
        Some(Trail { prefab, is_file: copy.prefab.is_file(), steps })
    }
}

#[cfg(feature = "design")]
pub(crate) struct Trail<'a> {
    /// The file that the copy is of, or else the one that it extends.
    pub prefab: Option<&'a std::sync::Arc<str>>,
    pub is_file: bool,
    /// Each child's index, whether it has a name, and the last record that has had a say in it.
    pub steps: Vec<(usize, bool, &'a super::Span)>,
}

impl Service for Instances {
    fn on_entity_removed(&mut self, entity: EntityId, _: &mut Context) {
        self.0.remove(&entity);
    }
}
