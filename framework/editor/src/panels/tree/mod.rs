//! The scene's entities. Only open branches are listed, and only the rows in sight are described.

mod row;

use std::collections::BTreeSet;

use footlight::prelude::*;
use footlight::{ListView, MapObject, TileMap, Workbench};
pub use row::RowEvent;
use row::{Face, Landing, Row};

use super::controls::{add_search, add_text_field, scroll_briskly, update};
use super::icons::Icon;
use crate::Outcome;
use crate::command::Command;
use crate::shortcuts::Modifiers;
use crate::workspace::{News, Workspace};

const ROW_HEIGHT: f32 = 22.0;
const SECONDS_OF_DOUBLE_CLICK: f64 = 0.4;

pub struct Tree {
    search: Handle<TextField>,
    /// What it held when the lines were listed.
    wanted: String,
    list: Handle<ListView>,
    /// Each entity that is listed, with its depth.
    lines: Vec<(EntityId, usize)>,
    open: BTreeSet<EntityId>,
    /// The last entity that has been brought into sight.
    revealed: Option<EntityId>,
    /// The last that was clicked, and when.
    clicked: Option<(EntityId, f64)>,
    landing: Option<(EntityId, Landing)>,
    renaming: Option<EntityId>,
    name_field: Option<Handle<TextField>>,
}

/// What stands for an entity that has no name: its class, its prefab or its kind.
pub fn sort_of(entity: EntityId, workspace: &Workspace, scene: &mut Scene) -> String {
    let object = scene.component::<MapObject>(entity).cloned();
    let picture = scene
        .get(entity.cast::<ImageSprite>())
        .filter(|_| object.is_some())
        .map(|sprite| sprite.image().name().to_owned());
    let Ok(inspector) = workspace.factory().inspect(scene, entity) else { return String::new() };
    let stem =
        |file: &str| file.rsplit('/').next().unwrap_or(file).trim_end_matches(".ron").to_owned();
    match (object, inspector.prefab(), inspector.kind()) {
        (Some(object), ..) if !object.class().is_empty() => object.class().into(),
        (Some(object), _, kind) if kind == "Sprite" => {
            if object.points().is_empty() { "Marker" } else { "Shape" }.into()
        }
        (Some(_), _, kind) if kind != "Group" => {
            let file = stem(picture.as_deref().unwrap_or("Tile"));
            file.rsplit_once('.').map_or(&*file, |(name, _)| name).into()
        }
        (_, Some(prefab), _) => stem(prefab),
        (.., kind) if kind == "MapRoot" => {
            workspace.design.source_of(scene, entity).map_or(kind, |map| stem(map.file()))
        }
        (.., kind) => kind,
    }
}

fn icon_of(entity: EntityId, scene: &Scene) -> Icon {
    let has_picture = scene[entity].as_renderable().is_some_and(|look| !look.bounds().is_empty());
    match () {
        _ if scene.is_a::<TileMap>(entity) => Icon::GRID,
        _ if scene.is_a::<TextSprite>(entity) => Icon::TEXT,
        _ if has_picture => Icon::PICTURE,
        _ if scene.is_a::<Group>(entity) || scene.children(entity).next().is_some() => Icon::OPEN,
        _ => Icon::PLACE,
    }
}

impl Tree {
    pub fn add(cx: &mut Context, panel: Handle<Layout>) -> Self {
        let search = add_search(cx, panel, "Search the tree");
        let list = ListView::with_rows(0, |index, holder, cx| {
            cx[holder].set_focusable(false);
            let row = cx.add_to(holder, Row::new(index));
            cx.attach(row, Anchored::fill());
        });
        let list = cx.add_to(panel, list.with_row_height(ROW_HEIGHT).with_grow(1.0));
        cx[list].set_focusable(false);
        scroll_briskly(cx, list);
        let (lines, open, revealed, clicked, landing, renaming, name_field) = Default::default();
        Self {
            search,
            wanted: String::new(),
            list,
            lines,
            open,
            revealed,
            clicked,
            landing,
            renaming,
            name_field,
        }
    }

    pub fn focus_search(&self, cx: &mut Context) {
        cx[self.search].select(0..usize::MAX);
        cx.focus(self.search);
    }

    pub fn begin_rename(&mut self, entity: EntityId) {
        (self.renaming, self.revealed) = (Some(entity), None);
    }

    fn rows(cx: &Context) -> Vec<Handle<Row>> {
        cx.handles::<Row>().collect()
    }

    pub fn follow(
        &mut self,
        index: usize,
        event: RowEvent,
        workspace: &mut Workspace,
        cx: &mut Context,
        game: &mut Workbench,
    ) -> Outcome {
        let Some(&(entity, _)) =
            self.lines.get(index).filter(|(entity, _)| game.scene().contains(*entity))
        else {
            return Ok(());
        };
        let flip = |set: &mut BTreeSet<EntityId>| _ = set.insert(entity) || set.remove(&entity);
        match event {
            RowEvent::Select => self.select(index, workspace, cx, game.scene()),
            RowEvent::Fold => flip(&mut self.open),
            RowEvent::Lock => flip(&mut workspace.locked),
            RowEvent::Hide => flip(&mut workspace.hidden),
            RowEvent::Drag(place) => {
                if !workspace.selection.contains(&entity) {
                    workspace.selection = vec![entity];
                }
                self.landing = self
                    .landing_at(place, cx)
                    .filter(|(target, _)| !workspace.selection.contains(target));
            }
            RowEvent::Drop => {
                let (Some((target, landing)), scene) = (self.landing.take(), game.scene()) else {
                    return Ok(());
                };
                let parent =
                    if landing == Landing::Into { Some(target) } else { scene.parent(target) }
                        .ok_or("nothing can go there")?;
                let before = scene
                    .children(parent)
                    .skip_while(|sibling| *sibling != target)
                    .nth(usize::from(landing == Landing::After));
                workspace.rearrange(parent, before, game)?;
            }
            RowEvent::Cancel => self.landing = None,
        }
        Ok(())
    }

    fn select(&mut self, index: usize, workspace: &mut Workspace, cx: &mut Context, scene: &Scene) {
        let (entity, keys, now) = (self.lines[index].0, Modifiers::held(cx), cx.elapsed());
        let anchor =
            self.lines.iter().position(|(listed, _)| workspace.selection.last() == Some(listed));
        match anchor.filter(|_| keys.shift) {
            Some(anchor) => workspace.add_to_selection(
                self.lines[anchor.min(index)..=anchor.max(index)].iter().map(|line| line.0),
            ),
            None if keys.control => workspace.toggle(entity),
            None => workspace.selection = vec![entity],
        }
        if scene.is_a::<TileMap>(entity) {
            Command::SetLayer(entity).send(cx);
        }
        if self
            .clicked
            .replace((entity, now))
            .is_some_and(|(last, then)| last == entity && now - then < SECONDS_OF_DOUBLE_CLICK)
        {
            Command::Frame.send(cx);
        }
    }

    fn landing_at(&self, place: Vec2, cx: &Context) -> Option<(EntityId, Landing)> {
        let is_in_list = cx.world_bounds(self.list)?.contains(place);
        Self::rows(cx).into_iter().filter(|_| is_in_list).find_map(|row| {
            let area = cx.world_bounds(row).filter(|area| area.contains(place))?;
            let landing = match (place.y - area.min.y) / area.size().y {
                ..0.3 => Landing::Before,
                0.7.. => Landing::After,
                _ => Landing::Into,
            };
            Some((self.lines.get(cx[row].index)?.0, landing))
        })
    }

    fn list(&mut self, wanted: &str, workspace: &Workspace, scene: &mut Scene) {
        let has_hud = scene.children(scene.hud()).next().is_some();
        let mut waiting = Vec::from_iter(
            scene.children(scene.root()).chain(has_hud.then(|| scene.hud())).map(|top| (top, 0)),
        );
        waiting.reverse();
        self.lines.clear();
        while let Some((entity, depth)) = waiting.pop() {
            let has_it = |text: &str| text.to_lowercase().contains(wanted);
            if wanted.is_empty() {
                self.lines.push((entity, depth));
            } else if scene.name(entity).is_some_and(has_it)
                || has_it(&sort_of(entity, workspace, scene))
            {
                self.lines.push((entity, 0));
            }
            if !wanted.is_empty() || self.open.contains(&entity) {
                let start = waiting.len();
                waiting.extend(scene.children(entity).map(|child| (child, depth + 1)));
                waiting[start..].reverse();
            }
        }
    }

    pub fn refresh(
        &mut self,
        news: News,
        has_changed: bool,
        workspace: &Workspace,
        cx: &mut Context,
        game: &mut Workbench,
    ) {
        let (scene, last) = (game.scene(), workspace.selection.last().copied());
        if news.has_new_level {
            cx[self.list].set_offset(0.0);
            let holder = workspace
                .container(scene)
                .filter(|holder| scene.children(*holder).nth(100).is_none());
            self.open.extend(
                workspace
                    .level
                    .iter()
                    .map(|(top, _)| *top)
                    .chain(holder)
                    .flat_map(|entity| scene.lineage(entity)),
            );
        }
        let wanted = cx[self.search].text().trim().to_lowercase();
        if news.is_stale && std::mem::replace(&mut self.wanted, wanted.clone()) != wanted {
            self.revealed = None;
        }
        let revealed =
            last.filter(|_| news.is_stale && std::mem::replace(&mut self.revealed, last) != last);
        if news.is_stale {
            self.open.extend(revealed.into_iter().flat_map(|entity| scene.lineage(entity).skip(1)));
            let count = self.lines.len();
            game.with_context(|scene| self.list(&wanted, workspace, scene));
            if self.lines.len() != count {
                cx[self.list].set_count(self.lines.len());
            }
        }
        if let Some(line) =
            revealed.and_then(|entity| self.lines.iter().position(|line| line.0 == entity))
        {
            let (top, room) = (line as f32 * ROW_HEIGHT, cx[self.list].size().y - ROW_HEIGHT);
            let offset = cx[self.list].offset().max(top - room).min(top);
            cx[self.list].set_offset(offset);
        }
        // The list fills its rows afresh in its own turn, which is before this one.
        let is_due = |row: &Handle<Row>| has_changed || news.is_stale || cx[*row].face.is_none();
        let due = Vec::from_iter(Self::rows(cx).into_iter().filter(is_due));
        if !due.is_empty() {
            let selected = BTreeSet::from_iter(workspace.selection.iter().copied());
            game.with_context(|scene| {
                for row in due {
                    let face = self
                        .lines
                        .get(cx[row].index)
                        .and_then(|line| self.face(*line, &selected, workspace, scene));
                    update(cx, row, |old| old.face != face, |row| row.face.clone_from(&face));
                }
            });
        }
        self.follow_renaming(cx, game.scene());
    }

    fn face(
        &self,
        (entity, depth): (EntityId, usize),
        selected: &BTreeSet<EntityId>,
        workspace: &Workspace,
        scene: &mut Scene,
    ) -> Option<Face> {
        scene.get(entity)?;
        let sort =
            if entity == scene.hud() { "HUD".into() } else { sort_of(entity, workspace, scene) };
        let (name, sort) =
            scene.name(entity).map_or((sort.clone(), String::new()), |name| (name.into(), sort));
        Some(Face {
            name,
            sort,
            icon: icon_of(entity, scene),
            depth,
            is_open: scene.children(entity).next().map(|_| self.open.contains(&entity)),
            is_selected: selected.contains(&entity),
            is_locked: workspace.locked.contains(&entity),
            is_hidden: workspace.hidden.contains(&entity),
            is_in_a_file: workspace.design.source_of(scene, entity).is_some(),
            landing: self.landing.filter(|landing| landing.0 == entity).map(|landing| landing.1),
        })
    }

    /// The field floats over its row, which the list may fill afresh at any time.
    fn follow_renaming(&mut self, cx: &mut Context, scene: &Scene) {
        if let Some(field) = self.name_field.take_if(|field| cx.focused() != Some(field.id())) {
            cx.remove(field);
        }
        let Some(entity) = self.renaming else { return };
        let is_its = |row: &Handle<Row>| {
            self.lines.get(cx[*row].index).is_some_and(|line| line.0 == entity)
                && cx[*row].face.is_some()
        };
        let area = Self::rows(cx)
            .into_iter()
            .find(is_its)
            .and_then(|row| cx.world_bounds(row))
            .filter(|area| !area.is_empty());
        if let Some(area) = area {
            let field = TextField::new(scene.name(entity).unwrap_or_default())
                .with_size(area.size())
                .with_accessible_label("New name");
            let field = add_text_field(cx, cx.hud(), field.at(area.center()), move |name| {
                Command::Rename(entity, name.trim().into())
            });
            cx[field].select(0..usize::MAX);
            cx.focus(field);
            self.name_field = Some(field);
        }
        self.renaming
            .take_if(|_| area.is_some() || !self.lines.iter().any(|line| line.0 == entity));
    }
}
