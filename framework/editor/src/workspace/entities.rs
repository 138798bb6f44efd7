//! Placing, copying, moving and deleting entities.

use std::collections::{BTreeMap, BTreeSet};

use footlight::glam::Affine2;
use footlight::prelude::*;
use footlight::{Design, Document, Edits, MapObject, Patch, Piece, Source, Workbench};

use super::{Workspace, value_at};
use crate::Outcome;

const MADE_BY_CODE: &str =
    "the game's code has made this, so only that can change where it belongs";

/// A piece, with where its entity stands in the world as designed.
#[derive(Clone)]
pub(super) struct Clip {
    piece: Piece,
    world: Affine2,
    /// As it is in its parent. A matrix cannot tell which of its axes is the mirrored one.
    local: Transform,
}

fn transform_of(document: &Document) -> Transform {
    let usual = Transform::IDENTITY;
    let position = document.get("position").unwrap_or(usual.position);
    usual
        .with_position(position)
        .with_rotation(document.get("rotation").unwrap_or(0.0))
        .with_scale(document.get("scale").unwrap_or(usual.scale))
}

/// Sets those parts of an entity's transform that must change for it to stand so in its parent.
fn placing(document: &Document, matrix: Affine2, like: Transform) -> Patch {
    let tidy = |number: f32| (number * 1e3).round() / 1e3 + 0.0;
    let mut wanted = like.with_position(matrix.translation.map(tidy));
    if !like.matrix().matrix2.abs_diff_eq(matrix.matrix2, 1e-4) {
        let (scale, angle, _) = matrix.to_scale_angle_translation();
        wanted = wanted.with_scale(scale.map(tidy)).with_rotation(angle);
    }
    let (old, mut patch) = (transform_of(document), Patch::new());
    let can_set = |field: &str, differs: bool| differs && value_at(document, field).is_some();
    if can_set("position", wanted.position != old.position) {
        patch = patch.set("position", wanted.position);
    }
    if can_set("rotation", (wanted.rotation - old.rotation).abs() > 1e-4) {
        patch = patch.set("rotation", wanted.rotation);
    }
    if can_set("scale", !wanted.scale.abs_diff_eq(old.scale, 1e-4)) {
        patch = patch.set("scale", wanted.scale);
    }
    patch
}

/// Has each of some entities stand in the world as its clip did, under a parent with this matrix.
fn stand(
    design: &Design,
    sources: &[Source],
    clips: &[Clip],
    parent: Affine2,
    edits: &mut Edits,
) -> footlight::Result<()> {
    let patch = |(source, clip): (&Source, &Clip)| {
        Ok((
            source.clone(),
            placing(&design.document(source)?, parent.inverse() * clip.world, clip.local),
        ))
    };
    edits.patch(&sources.iter().zip(clips).map(patch).collect::<footlight::Result<Vec<_>>>()?)
}

fn center(clips: &[Clip]) -> Vec2 {
    clips.iter().map(|clip| clip.world.translation).sum::<Vec2>() / clips.len().max(1) as f32
}

fn moved(clips: &[Clip], offset: Vec2) -> Vec<Clip> {
    clips
        .iter()
        .map(|clip| Clip { world: Affine2::from_translation(offset) * clip.world, ..clip.clone() })
        .collect()
}

/// `rat 2` for `rat`, or the next number that is free.
fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> Option<String> {
    let stem = name
        .rsplit_once(' ')
        .filter(|(_, number)| number.parse::<u32>().is_ok())
        .map_or(name, |(stem, _)| stem);
    (2..)
        .map(|number| format!("{stem} {number}"))
        .take_while(|_| !name.is_empty() && is_taken(name))
        .find(|name| !is_taken(name))
}

impl Workspace {
    fn designed_transform(&self, scene: &Scene, entity: EntityId) -> Transform {
        match self.designed(scene, entity).filter(|(source, _)| !self.is_placed_by_code(source)) {
            Some((_, document)) => transform_of(&document),
            None => {
                scene[entity].as_transformable().map(Transformable::transform).unwrap_or_default()
            }
        }
    }

    fn designed_matrix(&self, scene: &Scene, entity: EntityId) -> Affine2 {
        scene.lineage(entity).fold(Affine2::IDENTITY, |below, above| {
            self.designed_transform(scene, above).matrix() * below
        })
    }

    /// In the order of their files. `None` stands for what code has made or placed.
    fn selected_sources(&self, scene: &Scene) -> Outcome<Vec<(EntityId, Option<Source>)>> {
        let own = |entity| {
            self.design.source_of(scene, entity).filter(|source| !self.is_placed_by_code(source))
        };
        let selected = BTreeSet::from_iter(self.topmost(scene));
        let in_order = scene
            .handles::<dyn Entity>()
            .map(|entity| entity.id())
            .filter(|entity| selected.contains(entity));
        Some(Vec::from_iter(in_order.map(|entity| (entity, own(entity)))))
            .filter(|all| !all.is_empty())
            .ok_or("nothing is selected".into())
    }

    fn clips(&self, selected: &[(EntityId, Option<Source>)], scene: &Scene) -> Outcome<Vec<Clip>> {
        let sources = Vec::from_iter(selected.iter().filter_map(|(_, source)| source.clone()));
        let mut copies = self.design.copy(&sources)?.into_iter();
        let clip = |(entity, source): &(EntityId, Option<Source>)| {
            let piece = match (source, self.design.source_of(scene, *entity)) {
                (Some(_), _) => copies.next().expect("each source has one"),
                (None, Some(top)) => self.design.copy(&[top])?.remove(0),
                (None, None) => self.design.piece(&self.factory().describe(scene, *entity)?)?,
            };
            Ok(Clip {
                piece,
                world: self.designed_matrix(scene, *entity),
                local: self.designed_transform(scene, *entity),
            })
        };
        selected.iter().map(clip).collect()
    }

    /// Where new things go: into the layer or the group that is selected, beside what else is, or else into the level.
    pub fn container(&self, scene: &Scene) -> Option<EntityId> {
        let (top, level) = self.level.as_ref()?;
        let holds = |entity: &EntityId| {
            let source = self
                .design
                .source_of(scene, *entity)
                .filter(|source| source.file() == level.file());
            source.is_some_and(|source| {
                source.is_in_map()
                    || (scene.is_a::<Group>(*entity) && self.design.base_of(&source).is_none())
            })
        };
        let chosen =
            self.selection.last().and_then(|selected| scene.lineage(*selected).find(holds));
        self.design.container(scene, chosen.unwrap_or(*top))
    }

    /// A screen that has no file is given one, so that nothing is placed that cannot be saved.
    fn home_for_new_things(&mut self, game: &mut Workbench) -> Outcome<EntityId> {
        if self.level.is_none() && !self.has_open_file() {
            let names = (1..100)
                .map(|number| if number == 1 { "level".into() } else { format!("level_{number}") });
            let mut made = names.map(|name| {
                self.step("New level", Vec::new(), game, |edits| edits.create_prefab(&name, &[]))
            });
            let source = made.find(Result::is_ok).ok_or("no name is free for a level")??;
            // The scene's copy would outlast the file.
            self.history.done.pop();
            let prefab = self.factory().load(source.file())?;
            self.notice = Some(format!(
                "This goes in a new file, {}. The game shows it if the screen spawns it, as a new game's does.",
                source.file()
            ));
            self.level =
                Some((game.with_context(|cx| cx.spawn(&prefab, cx.root(), Vec2::ZERO)), source));
        }
        Ok(self
            .container(game.scene())
            .ok_or("there is no layer of objects or group here to put it in")?)
    }

    /// Puts a piece at a point of the world.
    pub fn place(&mut self, piece: &Piece, point: Vec2, game: &mut Workbench) -> Outcome {
        let local =
            self.design.describe(piece).map(|document| transform_of(&document)).unwrap_or_default();
        let parent = self.home_for_new_things(game)?;
        // It is as upright and as large in its parent as it is in its file.
        let above = self.designed_matrix(game.scene(), parent);
        let point = game
            .scene()
            .world_transform(parent)
            .unwrap_or_default()
            .inverse()
            .transform_point2(point);
        let clip = Clip {
            piece: piece.clone(),
            world: above * local.with_position(point).matrix(),
            local,
        };
        self.insert("Place", vec![(parent, vec![clip])], false, game)
    }

    /// Each group of clips comes with its parent.
    fn insert(
        &mut self,
        name: &'static str,
        groups: Vec<(EntityId, Vec<Clip>)>,
        renames: bool,
        game: &mut Workbench,
    ) -> Outcome {
        let (scene, mut saved, mut names) = (game.scene(), Vec::new(), BTreeSet::new());
        for (parent, clips) in groups {
            let source = self.design.source_of(scene, parent).ok_or("no file has that place")?;
            let mut rename = |clip: &Clip| {
                let new = free_name(clip.piece.name(), |name| {
                    renames && (scene.named(name).is_some() || names.contains(name))
                })?;
                names.insert(new.clone());
                Some(Patch::new().set("name", new))
            };
            let renamings = Vec::from_iter(clips.iter().map(&mut rename));
            saved.push((parent, source, self.designed_matrix(scene, parent), clips, renamings));
        }
        let design = self.design.clone();
        let added = self.step(name, Vec::new(), game, |edits| {
            let mut added = Vec::new();
            for (parent, source, matrix, clips, renamings) in saved {
                let sources = edits.insert(
                    &Vec::from_iter(clips.iter().map(|clip| clip.piece.clone())),
                    &source,
                    None,
                )?;
                stand(&design, &sources, &clips, matrix, edits)?;
                edits.patch(&Vec::from_iter(
                    sources
                        .iter()
                        .zip(renamings)
                        .filter_map(|(source, patch)| Some((source.clone(), patch?))),
                ))?;
                added.push((parent, sources));
            }
            Ok(added)
        })?;
        let scene = game.scene();
        self.selection.clear();
        added.iter().for_each(|(parent, sources)| self.select_children(*parent, sources, scene));
        Ok(())
    }

    fn select_children(&mut self, parent: EntityId, sources: &[Source], scene: &Scene) {
        let wanted = BTreeSet::from_iter(sources);
        let is_wanted = |child: &EntityId| {
            self.design.source_of(scene, *child).is_some_and(|source| wanted.contains(&source))
        };
        self.selection.extend(Vec::from_iter(scene.children(parent).filter(is_wanted)));
    }

    /// Returns how many there are.
    pub fn copy(&mut self, scene: &Scene) -> Outcome<usize> {
        self.clipboard = self.clips(&self.selected_sources(scene)?, scene)?;
        Ok(self.clipboard.len())
    }

    /// `shift` is given the middle of what was copied, and says how far to move it.
    pub fn paste(&mut self, shift: impl FnOnce(Vec2) -> Vec2, game: &mut Workbench) -> Outcome {
        if self.clipboard.is_empty() {
            return Err("nothing has been copied".into());
        }
        let clips = moved(&self.clipboard, shift(center(&self.clipboard)));
        let parent = self.home_for_new_things(game)?;
        self.insert("Paste", vec![(parent, clips)], true, game)
    }

    pub fn duplicate(&mut self, offset: Vec2, game: &mut Workbench) -> Outcome {
        let scene = game.scene();
        let (selected, mut groups) = (self.selected_sources(scene)?, BTreeMap::<_, Vec<_>>::new());
        for ((entity, source), clip) in
            selected.iter().zip(moved(&self.clips(&selected, scene)?, offset))
        {
            if source.as_ref().is_some_and(Source::is_top) {
                return Err("the top of a file cannot be duplicated".into());
            }
            let parent = match game.scene().parent(*entity).filter(|_| source.is_some()) {
                Some(parent) => parent,
                None => self.home_for_new_things(game)?,
            };
            groups.entry(parent).or_default().push(clip);
        }
        self.insert("Duplicate", groups.into_iter().collect(), true, game)
    }

    pub fn delete(&mut self, game: &mut Workbench) -> Outcome {
        let (scene, mut sources, mut live) = (game.scene(), BTreeSet::new(), Vec::new());
        // From the last, so that the others keep their places.
        for (entity, source) in self.selected_sources(scene)?.into_iter().rev() {
            let is_copy = self.design.source_of(scene, entity).is_some()
                && !self.is_level_or_layer(scene, entity);
            match (source, scene.parent(entity)) {
                (Some(source), _) => _ = sources.insert(source),
                // The game may hold handles to the rest.
                (None, Some(parent)) if is_copy && scene.name(entity).is_none() => {
                    let place = scene
                        .children(parent)
                        .position(|child| child == entity)
                        .ok_or(MADE_BY_CODE)?;
                    live.push((parent, Patch::new().remove(&format!("[{place}]"))));
                }
                _ => {
                    return Err(
                        "the game's code has made this and may need it, so only that can remove it"
                            .into(),
                    );
                }
            }
        }
        self.step("Delete", live, game, |edits| edits.remove(&Vec::from_iter(sources)))
    }

    /// Moves what is selected under a parent, where it looks as it did.
    pub fn rearrange(
        &mut self,
        parent: EntityId,
        before: Option<EntityId>,
        game: &mut Workbench,
    ) -> Outcome {
        let (scene, design) = (game.scene(), self.design.clone());
        let selected = self.selected_sources(scene)?;
        let sources = selected
            .iter()
            .map(|(_, source)| source.clone())
            .collect::<Option<Vec<_>>>()
            .ok_or(MADE_BY_CODE)?;
        let (target, matrix) = (
            design.source_of(scene, parent).ok_or("no file has that place")?,
            self.designed_matrix(scene, parent),
        );
        if scene.has_component::<MapObject>(parent) {
            return Err("an object of a map cannot hold another; make a prefab of them".into());
        }
        let later = scene.children(parent).skip_while(|child| Some(*child) != before);
        let before = later
            .filter_map(|child| design.source_of(scene, child))
            .find(|next| next.file() == target.file() && !next.is_top());
        let stance = |(entity, _): &(EntityId, _)| Clip {
            piece: Piece::of_prefab(target.file()),
            world: self.designed_matrix(scene, *entity),
            local: self.designed_transform(scene, *entity),
        };
        let clips = Vec::from_iter(selected.iter().map(stance));
        let sources = self.step("Move in the tree", Vec::new(), game, |edits| {
            let sources = edits.rearrange(&sources, &target, before.as_ref())?;
            stand(&design, &sources, &clips, matrix, edits).map(|()| sources)
        })?;
        self.selection.clear();
        self.select_children(parent, &sources, game.scene());
        Ok(())
    }

    /// Makes a prefab of what is selected, and puts a copy of it in the place of what a file had. With nothing selected it makes
    /// an empty one, and opens that. Returns its path.
    pub fn make_prefab(&mut self, name: &str, game: &mut Workbench) -> Outcome<String> {
        if self.selection.is_empty() {
            let top =
                self.step("New prefab", Vec::new(), game, |edits| edits.create_prefab(name, &[]))?;
            return self.open_file(top.file(), game).map(|()| top.file().into());
        }
        let (scene, design) = (game.scene(), self.design.clone());
        let selected = self.selected_sources(scene)?;
        let (clips, sources) = (
            self.clips(&selected, scene)?,
            Vec::from_iter(selected.iter().filter_map(|(_, source)| source.clone())),
        );
        let parent = selected
            .iter()
            .find(|(_, source)| source.is_some())
            .and_then(|(entity, _)| scene.parent(*entity));
        let home = parent.and_then(|parent| design.source_of(scene, parent));
        let above = parent.map(|parent| self.designed_matrix(scene, parent)).unwrap_or_default();
        let middle = above.inverse().transform_point2(center(&clips));
        let middle = match (clips.len(), &home) {
            (1, _) => middle,
            (_, Some(_)) => middle.round(),
            // No copy keeps their place for them, so they stand where they do when it is spawned at the origin.
            (_, None) => Vec2::ZERO,
        };
        let (top, copy) = self.step("Make a prefab", Vec::new(), game, |edits| {
            let (pieces, origin) = (
                Vec::from_iter(clips.iter().map(|clip| clip.piece.clone())),
                above * Affine2::from_translation(middle),
            );
            let top = edits.create_prefab(name, if pieces.len() == 1 { &pieces } else { &[] })?;
            let mut in_place = Patch::new().set("position", middle);
            if let [only] = &clips[..] {
                edits.patch(&[(top.clone(), Patch::new().unset("name").unset("position"))])?;
                in_place = if only.piece.name().is_empty() {
                    in_place
                } else {
                    in_place.set("name", only.piece.name())
                };
            } else {
                let children = edits.insert(&pieces, &top, None)?;
                stand(&design, &children, &clips, origin, edits)?;
            }
            let Some(home) = home else { return Ok((top, Vec::new())) };
            // It goes in last, so that the others keep their places until they are gone.
            let copy = edits.insert(&[Piece::of_prefab(top.file())], &home, None)?;
            edits.patch(&[(copy[0].clone(), in_place)])?;
            edits.remove(&sources).map(|()| (top, copy))
        })?;
        if let Some(parent) = parent.filter(|_| !copy.is_empty()) {
            let scene = game.scene();
            self.selection = scene
                .children(parent)
                .filter(|child| design.source_of(scene, *child).is_some_and(|own| !own.is_top()))
                .last()
                .into_iter()
                .collect();
        }
        Ok(top.file().into())
    }

    pub fn paint(
        &mut self,
        layer: EntityId,
        cells: &[(footlight::glam::IVec2, Option<footlight::Tile>)],
        game: &mut Workbench,
    ) -> Outcome {
        let source = self.design.source_of(game.scene(), layer).ok_or("no map has this layer")?;
        self.step("Paint", Vec::new(), game, |edits| edits.paint(&source, cells))
    }
}
