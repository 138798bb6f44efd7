use glam::Vec2;

use super::focus::{self, FocusState};
use super::{Theme, upkeep};
use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::{Anchor, Outline, Rect};
use crate::input::{Side, Typed};
use crate::scene::{
    Context, Entity, EntityExt, Hover, HoverPhase, Propagation, Renderable, Signal,
};
use crate::sprite::{ShapeSprite, Sprite, Stroke};
use crate::{entity, inherit};

/// Built-in widgets listen at this priority, so a game's listener of priority 0 comes first.
pub(crate) const BUILT_IN: i32 = -1;
const DISABLED_ALPHA: f32 = 0.4;
const HOVER_LIGHT: f32 = 0.1;

/// The base of widgets: a themed box around its position, which a [`Layout`](crate::Layout) can size and which can
/// take the focus. It draws only the ring around the focus, so by itself it is a spacer.
///
/// ```
/// # use footlight::prelude::*;
/// struct Swatch { widget: Widget, color: Color }
///
/// #[entity(extends(widget: Widget), implements(Renderable))]
/// impl Entity for Swatch {
///     fn on_attach(&mut self, cx: &mut Context) {
///         self.widget.on_attach(cx);
///         let side = self.theme().control_size;
///         self.set_natural_size(Vec2::splat(side));
///     }
/// }
///
/// #[inherit]
/// impl Renderable for Swatch {
///     fn render(&self, canvas: &mut Canvas) {
///         self.paint(canvas, |canvas, _| canvas.rect(self.bounds(), self.color));
///     }
/// }
/// ```
#[derive(Debug, Default)]
#[doc(alias("Control"))]
pub struct Widget {
    sprite: Sprite,
    theme: Theme,
    natural: Vec2,
    /// Zero on an axis that the game has left alone.
    pub(super) chosen: Vec2,
    /// By a layout or an anchor.
    assigned: Option<Vec2>,
    /// The size that it was last told of.
    pub(super) fitted: Vec2,
    pub(super) grow: f32,
    /// For an internal child that its layout places, its number there.
    pub(crate) slot: Option<usize>,
    mirror: Option<bool>,
    is_theme_mirrored: bool,
    is_hovered: bool,
    pub(super) accessible_label: Option<String>,
    /// If so, a touch on another widget takes the focus from it, and the keyboard with that.
    pub(super) takes_typing: bool,
    clips: bool,
    is_disabled: bool,
    /// Whether a widget above it is not enabled.
    pub(super) is_within_disabled: bool,
    is_focusable: bool,
    focus: FocusState,
    /// What it broadcasts when the player has used it.
    pub(crate) signal: Option<String>,
}

/// The event that tells a [`Widget`] what the player wants of it. A listener that acts on it returns
/// [`Propagation::Stop`]. Built-in widgets listen at priority -1.
///
/// ```
/// # use footlight::prelude::*;
/// let mut game = Harness::new(App::new("Bell", |_: &mut Context| {}));
/// let bell = game.with_context(|cx| cx.add(Button::new("Ring", |bell, _| bell.set_text("Ding"))));
/// // As if the player had clicked it.
/// game.with_context(|cx| cx.send(bell, WidgetInput::Activate));
/// assert_eq!(game.scene()[bell].text(), "Ding");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum WidgetInput {
    /// It was clicked, or `ui.confirm` was pressed while it had the focus.
    Activate,
    /// The direction `ui` was pushed. Unless this is stopped, the focus moves on or, if it cannot, the widget above is asked.
    Move(Side),
    /// Something was typed. A key that is stopped does not also move the focus or confirm.
    Type(Typed),
    /// It has gained the focus.
    Focus,
    /// It has lost the focus.
    Blur,
    /// The focus has moved to something below it, which covers this area of its local space.
    Show(Rect),
}

/// The event that tells a [`Widget`] to measure its content again.
///
/// One whose height follows its width, as wrapped text's does, answers `Resized` with
/// [`set_natural_size`](Widget::set_natural_size): the width that it would like, and the height that it needs at the
/// width that it has. The layout settles within the same frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WidgetChange {
    /// A layout or an anchor has given it another [size](Widget::size).
    Resized,
    /// Its theme, a font or a picture may have been reloaded.
    Restyled,
}

/// Builders take `self`, so a subclass cannot inherit them.
macro_rules! widget_builders {
    () => {
        /// [Sets the size](crate::Widget::set_size) while building.
        #[must_use]
        pub fn with_size(mut self, size: glam::Vec2) -> Self {
            self.set_size(size);
            self
        }

        /// [Sets its share of a layout's spare room](crate::Widget::set_grow) while building.
        #[must_use]
        pub fn with_grow(mut self, share: f32) -> Self {
            self.set_grow(share);
            self
        }

        /// [Says what it is for](crate::Widget::set_accessible_label) while building.
        #[must_use]
        pub fn with_accessible_label(mut self, label: impl Into<String>) -> Self {
            self.set_accessible_label(label);
            self
        }
    };
}
pub(super) use widget_builders;

impl Widget {
    /// An empty box that does not take the focus.
    pub fn new() -> Self {
        Self::default()
    }

    widget_builders!();

    /// The theme that was shared when it joined the scene, or else the default.
    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// Its width and height, before scaling. A layout settles that at the end of each frame.
    pub fn size(&self) -> Vec2 {
        self.assigned.unwrap_or(self.wanted_size())
    }

    /// Chooses a size in place of the natural one. Zero leaves an axis natural, and free to stretch.
    pub fn set_size(&mut self, size: Vec2) {
        self.chosen = length_or_zero(size);
        self.assign_size(None);
    }

    /// For a subclass to say how much room its content needs.
    pub fn set_natural_size(&mut self, size: Vec2) {
        if self.natural != length_or_zero(size) {
            self.natural = length_or_zero(size);
            self.assign_size(None);
        }
    }

    /// Gives it a share of what room a layout has to spare, or lacks, along its line. The default is 0.
    pub fn set_grow(&mut self, share: f32) {
        self.grow = length_or_zero(Vec2::splat(share)).x;
    }

    /// Whether it takes input, as far as it has a say: a widget above it may not.
    pub fn is_enabled(&self) -> bool {
        !self.is_disabled
    }

    /// A widget that is not enabled is faint, and takes neither input nor the focus. Nor do the widgets
    /// below it, and nothing else there hears a touch.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.is_disabled = !enabled;
    }

    /// Whether keys and pads can reach it.
    pub fn is_focusable(&self) -> bool {
        self.is_focusable
    }

    /// Turn this off for a widget over a game that is itself played with the arrow keys.
    pub fn set_focusable(&mut self, focusable: bool) {
        self.is_focusable = focusable;
    }

    /// Whether it has the [focus](Context::focused).
    pub fn has_focus(&self) -> bool {
        self.focus.has_focus
    }

    /// Whether it has the focus and the player is using keys or a pad, so that it should be marked.
    pub fn shows_focus(&self) -> bool {
        self.focus.has_ring
    }

    /// Whether the mouse is over it, if it is touchable.
    pub fn is_hovered(&self) -> bool {
        self.is_hovered
    }

    /// Whether it runs from right to left, as it does for [such a language](Theme::mirror).
    pub fn is_mirrored(&self) -> bool {
        self.mirror.unwrap_or(self.is_theme_mirrored)
    }

    /// Has it run one way whatever the language, as a row of arrows should. Its children choose for themselves.
    pub fn set_mirrored(&mut self, mirrored: bool) {
        self.mirror = Some(mirrored);
    }

    /// Sets its label in the [accessibility tree](crate::Scene::accessibility_tree), in place of any words that it shows.
    pub fn set_accessible_label(&mut self, label: impl Into<String>) {
        self.accessible_label = Some(label.into());
    }

    /// For a subclass's `render`: fills an area with the theme's [skin](Theme::with_skin) for a part in the widget's
    /// state, or else with a rounded box of this colour.
    pub fn draw_part(
        &self,
        canvas: &mut Canvas,
        part: &str,
        is_pressed: bool,
        area: Rect,
        color: Color,
    ) {
        if !self.draw_skin(canvas, part, is_pressed, area) && color.a > 0.0 {
            fill_rounded(canvas, area, self.theme.corner_radius, color);
        }
    }

    /// Like `draw_part`, for a disc.
    pub(super) fn draw_round_part(
        &self,
        canvas: &mut Canvas,
        part: &str,
        is_pressed: bool,
        (center, radius): (Vec2, f32),
        color: Color,
    ) {
        if !self.draw_skin(
            canvas,
            part,
            is_pressed,
            Rect::centered(center, Vec2::splat(2.0 * radius)),
        ) {
            fill_disc(canvas, center, radius, color);
        }
    }

    /// Returns whether the theme has one.
    pub(super) fn draw_skin(
        &self,
        canvas: &mut Canvas,
        part: &str,
        is_pressed: bool,
        area: Rect,
    ) -> bool {
        let states = [
            (".disabled", self.is_disabled || self.is_within_disabled),
            (".pressed", is_pressed),
            (".focused", self.shows_focus()),
            (".hovered", self.is_hovered),
            ("", true),
        ];
        let skin = states
            .into_iter()
            .filter(|state| state.1)
            .find_map(|(state, _)| self.theme.skin(part, state));
        skin.inspect(|skin| skin.draw(canvas, area)).is_some()
    }

    /// A colour, a little lighter under the mouse.
    pub(super) fn lit(&self, color: Color) -> Color {
        if self.is_hovered && !self.is_disabled {
            color.lerp(self.theme.text_color, HOVER_LIGHT)
        } else {
            color
        }
    }

    /// What turns a place or a direction of an unmirrored widget into its own, and back.
    pub(super) fn flip(&self) -> Vec2 {
        Vec2::new(if self.is_mirrored() { -1.0 } else { 1.0 }, 1.0)
    }

    pub(super) fn flipped(&self, area: Rect) -> Rect {
        Rect::from_corners(area.min * self.flip(), area.max * self.flip())
    }

    /// The side that it begins on.
    pub(super) fn start(&self) -> Anchor {
        if self.is_mirrored() { Anchor::RIGHT } else { Anchor::LEFT }
    }

    pub(super) fn take_theme(&mut self, theme: Theme, #[allow(unused_variables)] cx: &Context) {
        #[cfg(feature = "translations")]
        let by_language = cx.reads_from_the_right();
        #[cfg(not(feature = "translations"))]
        let by_language = false;
        (self.is_theme_mirrored, self.theme) = (theme.mirror.unwrap_or(by_language), theme);
    }

    /// For a subclass's `render`: draws its face, faint if it is not enabled, and then the ring around the focus.
    pub fn paint(&self, canvas: &mut Canvas, face: impl FnOnce(&mut Canvas, &Theme)) {
        let alpha = if self.is_disabled || self.is_within_disabled { DISABLED_ALPHA } else { 1.0 };
        canvas.with_tint(Color::WHITE.with_alpha(alpha), |canvas| face(canvas, &self.theme));
        self.render(canvas);
    }

    /// Keeps its natural size at so many times the theme's `control_size`.
    pub(super) fn keep_size(&mut self, in_controls: Vec2, cx: &mut Context) {
        self.set_natural_size(in_controls * self.theme.control_size);
        self.listen(cx, BUILT_IN, move |widget, _: &mut WidgetChange, _| {
            widget.set_natural_size(in_controls * widget.theme.control_size)
        });
    }

    pub(super) fn focusable() -> Self {
        Self { is_focusable: true, ..Self::new() }
    }

    pub(crate) fn send_signal(&self, payload: impl serde::Serialize, cx: &mut Context) {
        if let Some(name) = &self.signal {
            cx.broadcast(Signal::new(name.clone()).with_payload(payload));
        }
    }

    pub(super) fn natural_size(&self) -> Vec2 {
        self.natural
    }

    pub(super) fn wanted_size(&self) -> Vec2 {
        Vec2::select(self.chosen.cmpgt(Vec2::ZERO), self.chosen, self.natural)
    }

    pub(super) fn assign_size(&mut self, size: Option<Vec2>) {
        self.assigned = size;
        if self.clips {
            self.set_clip(Some(self.bounds()));
        }
    }

    pub(super) fn clip_to_box(&mut self) {
        self.clips = true;
        self.assign_size(self.assigned);
    }
}

fn length_or_zero(size: Vec2) -> Vec2 {
    size.map(|side| if side.is_finite() { side.max(0.0) } else { 0.0 })
}

pub(super) fn fill_rounded(canvas: &mut Canvas, area: Rect, radius: f32, color: Color) {
    if !area.is_empty() {
        ShapeSprite::new(Outline::rounded_rect(area, radius)).with_fill(color).render(canvas);
    }
}

/// An arrowhead that points this way.
pub(super) fn draw_chevron(canvas: &mut Canvas, center: Vec2, way: Vec2, theme: &Theme) {
    let (ahead, aside) = (way * theme.font_size / 7.0, way.perp() * theme.font_size / 3.5);
    let line = Outline::polyline([center - ahead - aside, center + ahead, center - ahead + aside]);
    ShapeSprite::new(line)
        .with_stroke(Stroke::new(theme.line_width(), theme.text_color))
        .render(canvas);
}

pub(super) fn fill_disc(canvas: &mut Canvas, center: Vec2, radius: f32, color: Color) {
    ShapeSprite::new(Outline::circle(center, radius)).with_fill(color).render(canvas);
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for Widget {
    fn on_attach(&mut self, cx: &mut Context) {
        self.take_theme(cx.try_shared().unwrap_or(&self.theme).latest(), cx);
        focus::install(cx);
        upkeep::register(cx);
        self.listen(cx, 0, |widget, focus: &mut FocusState, _| {
            widget.focus = *focus;
            Propagation::Stop
        });
        self.listen(cx, BUILT_IN, |widget, hover: &mut Hover, _| {
            widget.is_hovered = hover.phase != HoverPhase::Exit
        });
    }
}

#[inherit]
impl Renderable for Widget {
    fn render(&self, canvas: &mut Canvas) {
        if self.shows_focus() && !self.draw_skin(canvas, "focus", false, self.bounds()) {
            // Inside the box, where a list's clip cannot cut it.
            let width = self.theme.line_width();
            let radius = self.theme.corner_radius - width / 2.0;
            let ring = Outline::rounded_rect(self.bounds().grown(-width / 2.0), radius);
            let stroke = Stroke::new(width, self.theme.text_color);
            ShapeSprite::new(ring).with_stroke(stroke).render(canvas);
        }
    }

    fn bounds(&self) -> Rect {
        Rect::centered(Vec2::ZERO, self.size())
    }

    fn disables_descendants(&self) -> bool {
        self.is_disabled
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Widget {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|_| Ok(Self::new())), |widget| {
                /// Its size in place of the natural one. Zero leaves an axis natural, and free to stretch.
                param size: Vec2 = Vec2::ZERO => widget.chosen, widget.set_size(size);
                /// Its share of the room that a layout has to spare.
                param grow: f32 = 0.0 => widget.grow, widget.set_grow(grow);
                /// Whether it takes input.
                param enabled: bool = true => widget.is_enabled(), widget.set_enabled(enabled);
                /// Whether keys and pads can reach it.
                param focusable: bool = false => widget.is_focusable;
                /// Whether it runs from right to left, if that is not to follow the language.
                param mirror: Option<bool> => widget.mirror;
                /// What it is for, in place of any words that it shows.
                param accessible_label: Option<String> => widget.accessible_label;
            })
            .entity()
        }
    }

    impl<T: 'static> KindBuilder<T> {
        /// For a widget that takes the focus unless it is told otherwise.
        pub(in crate::ui) fn focusable(self) -> Self {
            self.default_of("focusable", crate::scene::Value::Bool(true))
        }
    }
}
