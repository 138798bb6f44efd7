//! Describes the top screen to `Narrator.java`, and turns what TalkBack does into events.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::input::{PointerId, TouchPhase};
use crate::scene::EntityId;
use crate::stage::{Stage, StageEvent};
use crate::ui::{AccessNode, Assist, Role};

/// TalkBack reads the whole tree again on each change, and things can move in every frame.
const BETWEEN_DESCRIPTIONS: Duration = Duration::from_millis(200);
/// No real finger has this number.
const FINGER: PointerId = PointerId::Finger(u64::MAX);

#[derive(Default)]
pub(super) struct Narration {
    /// A node keeps its id for as long as it is on screen. The role tells apart two screens' entities of one number.
    ids: FxHashMap<(EntityId, Role), i32>,
    last_id: i32,
    last: Option<(Instant, String)>,
}

#[derive(Serialize)]
struct Node {
    id: i32,
    parent: Option<i32>,
    /// TalkBack names the role by it, in the player's language.
    class: &'static str,
    words: String,
    area: [i32; 4],
    is_enabled: bool,
    is_on: Option<bool>,
    is_clickable: bool,
    is_adjustable: bool,
}

impl Narration {
    /// As JSON, if there is news.
    pub fn describe(&mut self, stage: &Stage) -> Option<&str> {
        if self.last.as_ref().is_some_and(|(then, _)| then.elapsed() < BETWEEN_DESCRIPTIONS) {
            return None;
        }
        let (known, mut ids) = (std::mem::take(&mut self.ids), FxHashMap::default());
        let nodes =
            Vec::from_iter(stage.front().scene()?.accessibility_tree().into_iter().map(|node| {
                let key = (node.entity, node.description.role);
                let id = known.get(&key).copied().unwrap_or_else(|| {
                    self.last_id += 1;
                    self.last_id
                });
                self.ids.insert(key, id);
                ids.insert(node.entity, id);
                Node::new(id, node.parent.and_then(|parent| ids.get(&parent).copied()), node, stage)
            }));
        let json = serde_json::to_string(&nodes).ok()?;
        let is_news = self.last.as_ref().is_none_or(|(_, last)| *last != json);
        Some(&*self.last.insert((Instant::now(), json)).1).filter(|_| is_news)
    }

    pub fn events_for(&self, id: i32, action: Option<Assist>, stage: &Stage) -> Vec<StageEvent> {
        let tree =
            stage.front().scene().map(|scene| scene.accessibility_tree()).unwrap_or_default();
        let is_it =
            |node: &AccessNode| self.ids.get(&(node.entity, node.description.role)) == Some(&id);
        let Some(node) = tree.iter().position(is_it) else { return Vec::new() };
        let pixel = stage.viewport().screen_to_pixels().transform_point2(tree[node].area.center());
        match action {
            Some(action) => vec![StageEvent::Assist { node, action }],
            None => [TouchPhase::Down, TouchPhase::Up]
                .map(|phase| StageEvent::Touch { pointer: FINGER, phase, pixel })
                .into(),
        }
    }
}

impl Node {
    fn new(id: i32, parent: Option<i32>, node: AccessNode, stage: &Stage) -> Self {
        let (role, label, mut value) =
            (node.description.role, node.description.label, node.description.value);
        let (class, is_clickable, is_adjustable) = match role {
            Role::Button | Role::Row | Role::Slot => ("android.widget.Button", true, false),
            Role::Toggle => ("android.widget.Switch", true, false),
            Role::TextField | Role::NumberField => ("android.widget.EditText", true, false),
            Role::Dropdown => ("android.widget.Spinner", true, false),
            Role::Slider | Role::Divider | Role::Tabs => ("android.widget.SeekBar", false, true),
            Role::List | Role::Pager => ("android.widget.ScrollView", false, true),
            Role::ProgressBar => ("android.widget.ProgressBar", false, false),
            Role::Label | Role::Tooltip => ("android.widget.TextView", false, false),
            Role::ColorPicker | Role::Group | Role::Stick => ("android.view.View", false, false),
        };
        let is_on = (role == Role::Toggle).then(|| std::mem::take(&mut value) == "on");
        let words = if label.is_empty() || value.is_empty() {
            label + &value
        } else {
            format!("{label}, {value}")
        };
        let area = node.area.transformed(stage.viewport().screen_to_pixels());
        let area = [area.min.x, area.min.y, area.max.x, area.max.y].map(|side| side.round() as i32);
        Self {
            id,
            parent,
            class,
            words,
            area,
            is_enabled: node.is_enabled,
            is_on,
            is_clickable,
            is_adjustable,
        }
    }
}
