//! What is on screen, as a screen reader or a test would name it.

use serde::{Deserialize, Serialize};

use super::{Widget, WidgetInput, focus};
use crate::geometry::Rect;
use crate::input::Side;
use crate::scene::{Context, Entity, EntityExt, EntityId, Renderable, Scene};
use crate::sprite::TextSprite;

/// The behaviour of having a place in the [accessibility tree](Scene::accessibility_tree). Every built-in widget has it.
///
/// ```
/// # use footlight::{Accessible, Description, Role, prelude::*};
/// struct Hearts { sprite: TextSprite, count: u32 }
///
/// #[entity(extends(sprite: TextSprite), implements(Accessible))]
/// impl Entity for Hearts {}
///
/// impl Accessible for Hearts {
///     fn describe(&self) -> Description {
///         Description::new(Role::ProgressBar, "Lives").with_value(self.count)
///     }
/// }
/// ```
#[doc(alias("Semantics", "contentDescription", "a11y"))]
pub trait Accessible: Entity {
    /// What it is now.
    fn describe(&self) -> Description;
}

/// The sort of thing that an [`Accessible`] entity is.
///
/// ```
/// # use footlight::{Role, prelude::*};
/// let mut game = Harness::new(App::new("Menu", |cx: &mut Context| _ = cx.add(Button::new("Play", |_, _| {}))));
/// game.advance(0.1);
/// let tree = game.scene().accessibility_tree();
/// let button = tree.iter().find(|node| node.description.role == Role::Button).unwrap();
/// assert_eq!(button.description.label, "Play");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Something that is clicked.
    Button,
    /// Its value is a colour, as `#rrggbbaa`.
    ColorPicker,
    /// The handle of a split pane. Its value is the first pane's share.
    Divider,
    /// Its value is the option that is chosen.
    Dropdown,
    /// Other things, such as a layout holds.
    Group,
    /// Words.
    Label,
    /// Things that scroll, or a tree. Its value is any row that is selected.
    List,
    /// Its value is a number.
    NumberField,
    /// Its value is the page, from 1.
    Pager,
    /// Its value is a fraction.
    ProgressBar,
    /// One of a list, a tree or a menu. A branch's value is `open` or `closed`.
    Row,
    /// Its value is a number.
    Slider,
    /// A place for what is dragged and dropped. Its value is its item.
    Slot,
    /// A stick on screen. Its label is the direction that it pushes.
    Stick,
    /// Its value is the tab that is chosen.
    Tabs,
    /// Its value is its text.
    TextField,
    /// Its value is `on` or `off`.
    Toggle,
    /// Words that explain another thing.
    Tooltip,
}

/// The role, label and value that an [`Accessible`] entity gives to a screen reader.
///
/// ```
/// # use footlight::{Description, Role};
/// let fuel = Description::new(Role::ProgressBar, "Fuel").with_value(0.75);
/// assert_eq!(fuel.label, "Fuel");
/// assert_eq!(fuel.value, "0.75");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// What sort of thing it is.
    pub role: Role,
    /// What it is called.
    pub label: String,
    /// What it is set to. It is empty if that does not apply.
    pub value: String,
}

impl Description {
    /// One with no value.
    pub fn new(role: Role, label: impl Into<String>) -> Self {
        Self { role, label: label.into(), value: String::new() }
    }

    /// Sets the value while building.
    #[must_use]
    pub fn with_value(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }
}

/// One thing in the [accessibility tree](Scene::accessibility_tree).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AccessNode {
    /// Which entity it is.
    pub entity: EntityId,
    /// The nearest node above it.
    pub parent: Option<EntityId>,
    /// Its role, label and value.
    pub description: Description,
    /// Its box on screen, in logical units. A list may clip that.
    pub area: Rect,
    /// Whether it takes input.
    pub is_enabled: bool,
    /// Whether keys and pads act on it.
    pub has_focus: bool,
}

/// What a screen reader can do to an [`AccessNode`]. To activate one, it taps it.
///
/// ```
/// # use footlight::{Assist, StageEvent, prelude::*};
/// let mut game = Harness::new(App::new("Options", |_: &mut Context| {}));
/// let volume = game.with_context(|cx| cx.add(Slider::new(0.0..=10.0, 5.0, |_, _| {}).with_step(1.0)));
/// game.send(StageEvent::Assist { node: 0, action: Assist::Forward });
/// game.frame(1.0 / 60.0);
/// assert_eq!(game.scene()[volume].value(), 6.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Assist {
    /// Scrolls it into view.
    Reveal,
    /// Raises its value, or scrolls it on.
    Forward,
    /// Lowers its value, or scrolls it back.
    Backward,
}

impl Assist {
    pub(crate) fn apply(self, node: usize, cx: &mut Context) {
        let Some(node) = cx.accessibility_tree().into_iter().nth(node) else { return };
        let sides = match self {
            Self::Reveal => return focus::show(cx, node.entity),
            _ if !node.is_enabled => return,
            Self::Forward => [Side::Right, Side::Down],
            Self::Backward => [Side::Left, Side::Up],
        };
        // A list can run either way, and takes only the push along it.
        let is_list = node.description.role == Role::List;
        let mut sides = if is_list { [sides[1], sides[0]] } else { sides }.into_iter();
        sides.any(|side| focus::send_input(cx, node.entity, WidgetInput::Move(side)));
    }
}

impl Scene {
    /// Every visible entity that is [`Accessible`] or a [`TextSprite`], parents before their children.
    pub fn accessibility_tree(&self) -> Vec<AccessNode> {
        let entity = |id: EntityId| self.try_get(id).ok();
        let is_node =
            |id: &EntityId| self.is_a::<dyn Accessible>(*id) || self.is_a::<TextSprite>(*id);
        let is_shown =
            |id| entity(id).and_then(Entity::as_renderable).is_none_or(Renderable::is_visible);
        let node = |id: EntityId| {
            let (own, widget) = (entity(id)?, entity(id)?.cast::<Widget>());
            let mut description = match own.behavior::<dyn Accessible>() {
                Some(accessible) => accessible.describe(),
                None => Description::new(Role::Label, own.cast::<TextSprite>()?.text()),
            };
            description.label = widget
                .and_then(|widget| widget.accessible_label.clone())
                .unwrap_or(description.label);
            // Icons, and the marks around a translation's values, are not words.
            description
                .label
                .retain(|letter| !matches!(letter, '\u{2068}' | '\u{2069}' | '\u{fffc}'));
            Some(AccessNode {
                entity: id,
                parent: self.lineage(id).skip(1).find(is_node),
                description,
                area: own
                    .as_renderable()
                    .map_or(Rect::EMPTY, Renderable::bounds)
                    .transformed(self.screen_transform(id)?),
                is_enabled: widget.is_none_or(Widget::is_enabled)
                    && !self.is_disabled_from_above(id),
                has_focus: widget.is_some_and(Widget::has_focus),
            })
        };
        let all = self.handles::<dyn Entity>().map(|handle| handle.id()).filter(is_node);
        all.filter(|id| self.lineage(*id).all(is_shown)).filter_map(node).collect()
    }
}
