//! Lists that have entities only for the rows in sight.

mod row;
mod tree;

use std::fmt;

use row::{Row, RowInput, Wish};
pub use tree::TreeView;

use super::{Handler, ScrollList};
use crate::entity;
use crate::scene::{Activity, Context, Entity, EntityExt, EntityId, Handle, Scene};
use crate::ui::layout::Pattern;
use crate::ui::widget::{BUILT_IN, widget_builders};
use crate::ui::{Accessible, Description, Layout, Role, Widget, WidgetChange};

type Fill = Box<dyn FnMut(usize, Handle<Layout>, &mut Context)>;

/// A [`ScrollList`] of rows of one height, which builds only those in sight. So a frame costs the same with 100,000 rows as with
/// 100. A tap on a row selects it, as does confirming while it has the focus.
///
/// ```
/// # use footlight::{ListView, prelude::*};
/// # let mut scene = Scene::new();
/// let scores = ListView::with_rows(100_000, |place, row, cx| {
///     cx.add_to(row, Label::new(format!("Number {}", place + 1)).with_grow(1.0));
///     cx.add_to(row, Button::new("Watch", |_, _| {}));
/// });
/// scene.add(scores.with_size(vec2(300.0, 400.0)));
/// scene.advance(0.0);
/// assert!(scene.count::<Button>() < 12);
/// ```
#[doc(alias("RecyclerView", "ItemList", "virtual list"))]
pub struct ListView {
    list: ScrollList,
    items: Vec<String>,
    count: usize,
    fill: Option<Fill>,
    row_height: Option<f32>,
    selected: Option<usize>,
    /// A row that it has yet to scroll to.
    wanted_in_sight: Option<usize>,
    /// Whether the rows that it has built are to be filled afresh.
    is_stale: bool,
    pub(super) has_focusable_rows: bool,
    on_select: Handler<Self>,
}

/// The event by which a list lets a subclass fill a row.
struct RowAdded(usize, Handle<Row>);

impl ListView {
    /// One with a line of text in each row.
    pub fn new(items: impl IntoIterator<Item: Into<String>>) -> Self {
        let mut layout = Layout::column().with_padding(0.0);
        layout.sets_parts = true;
        let mut list = Self {
            list: ScrollList::new(layout),
            items: Vec::new(),
            count: 0,
            fill: None,
            row_height: None,
            selected: None,
            wanted_in_sight: None,
            is_stale: false,
            has_focusable_rows: true,
            on_select: Handler::NONE,
        };
        list.set_items(items);
        list
    }

    /// One of so many rows. `fill` is given the number and the layout of each as it comes into sight. What it adds is removed
    /// when the row has scrolled away, so keep state outside it.
    pub fn with_rows(
        count: usize,
        fill: impl FnMut(usize, Handle<Layout>, &mut Context) + 'static,
    ) -> Self {
        let mut list = Self { fill: Some(Box::new(fill)), ..Self::new([""; 0]) };
        list.set_count(count);
        list
    }

    widget_builders!();

    /// Sets the height of every row. The default is the theme's `control_size`.
    #[must_use]
    pub fn with_row_height(mut self, height: f32) -> Self {
        self.row_height = Some(height).filter(|height| height.is_finite() && *height >= 1.0);
        self.set_pattern();
        self
    }

    /// Hears each row that the player selects.
    #[must_use]
    pub fn on_select(self, handler: impl FnMut(&mut Self, &mut Context) + 'static) -> Self {
        Self { on_select: Handler::new(handler), ..self }
    }

    /// Replaces the rows with these lines.
    pub fn set_items(&mut self, items: impl IntoIterator<Item: Into<String>>) {
        self.items = items.into_iter().map(Into::into).collect();
        self.set_count(self.items.len());
    }

    /// Sets how many rows there are, and has those in sight filled afresh.
    pub fn set_count(&mut self, count: usize) {
        (self.count, self.is_stale) = (count, true);
        self.set_pattern();
    }

    /// The number of the selected row, from 0.
    pub fn selected(&self) -> Option<usize> {
        self.selected.filter(|row| *row < self.count)
    }

    /// Selects a row and scrolls to it, or selects none.
    pub fn set_selected(&mut self, row: Option<usize>) {
        (self.selected, self.wanted_in_sight) = (row, row);
    }

    fn height(&self) -> f32 {
        self.row_height.unwrap_or(self.theme().control_size).max(1.0)
    }

    fn set_pattern(&mut self) {
        self.list.layout.pattern = Pattern::Rows { count: self.count, height: self.height() };
    }

    fn keep_rows(&mut self, cx: &mut Context) {
        self.set_pattern();
        if self.fitted.y <= 0.0 {
            return;
        }
        if let Some(row) = self.wanted_in_sight.take() {
            let (top, spare) = (row as f32 * self.height(), self.length() - self.height());
            let offset = self.offset().max(top - spare).min(top);
            self.set_offset(offset);
        }
        let (me, wanted, is_stale) =
            (cx.me(), self.rows_wanted(), std::mem::take(&mut self.is_stale));
        let built = Vec::from_iter(
            cx.children_of::<Row>(me).filter_map(|(handle, row)| Some((row.slot?, handle))),
        );
        let place = is_stale.then(|| place_of_focus(me, cx)).flatten();
        built
            .iter()
            .filter(|(index, _)| !wanted.contains(index))
            .for_each(|(_, row)| _ = cx.remove(*row));
        // A restore builds them again.
        cx.transient(|cx| {
            for index in wanted {
                let known = built.iter().find(|(own, _)| *own == index).map(|(_, row)| *row);
                let padding = self.theme().gap / 2.0;
                let row = known.unwrap_or_else(|| {
                    cx.add_internal(me, Row::new(index, padding, self.has_focusable_rows))
                });
                if cx[row].is_selected != (self.selected == Some(index)) {
                    cx[row].is_selected ^= true;
                }
                if known.is_none() || is_stale {
                    cx.clear_children(row);
                    cx[row].text = self.items.get(index).cloned().unwrap_or_default();
                    self.fill.iter_mut().for_each(|fill| fill(index, row.id().cast(), cx));
                    cx.send(me, RowAdded(index, row));
                }
            }
        });
        if let Some((index, number)) =
            place.filter(|_| cx.focused().is_none_or(|focused| !cx.contains(focused)))
        {
            let rows = cx
                .children_of::<Row>(me)
                .filter_map(|(handle, row)| Some((row.slot?.abs_diff(index), handle.id())));
            let nearest =
                rows.min().map(|(_, row)| stops(row, cx).take(number + 1).last().unwrap_or(row));
            nearest.into_iter().for_each(|widget| cx.focus(widget));
        }
    }

    fn on_row_input(&mut self, RowInput { index, wish }: &mut RowInput, cx: &mut Context) {
        if *wish == Wish::Select {
            self.selected = Some(*index);
            Handler::call(self, |list| &mut list.on_select, cx);
            self.send_signal(*index, cx);
        }
    }
}

/// The number of the row that has the focus, and that of the widget in it.
fn place_of_focus(list: EntityId, cx: &Context) -> Option<(usize, usize)> {
    let focused = cx.focused()?;
    let row = cx.lineage(focused).find(|id| cx.parent(*id) == Some(list))?;
    Some((
        cx.get(row.cast::<Row>())?.slot?,
        stops(row, cx).position(|widget| widget == focused).unwrap_or(0),
    ))
}

/// The widgets in a row that can take the focus.
fn stops(row: EntityId, scene: &Scene) -> impl Iterator<Item = EntityId> {
    scene
        .children_of::<Widget>(row)
        .filter(|(_, widget)| widget.is_focusable())
        .map(|(handle, _)| handle.id())
}

#[entity(extends(list: ScrollList), implements(Accessible))]
impl Entity for ListView {
    fn on_attach(&mut self, cx: &mut Context) {
        self.list.on_attach(cx);
        self.set_pattern();
        self.listen(cx, BUILT_IN, Self::on_row_input);
        self.listen(cx, BUILT_IN, |list, _: &mut WidgetChange, cx| list.keep_rows(cx));
    }

    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        let activity = self.list.update(cx);
        self.keep_rows(cx);
        activity
    }
}

impl Accessible for ListView {
    fn describe(&self) -> Description {
        Description::new(Role::List, "").with_value(
            self.selected.and_then(|row| self.items.get(row)).map_or("", String::as_str),
        )
    }
}

impl fmt::Debug for ListView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ListView")
            .field("count", &self.count)
            .field("selected", &self.selected)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for ListView {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|_| Ok(Self::new([""; 0])));
            fields!(kind.base(|view| &view.list, |view| &mut view.list).default_of("padding", crate::scene::Value::F32(0.0)), |view| {
                /// The text of each row.
                param items: Vec<String> = Vec::new() => view.items.clone(), if view.fill.is_none() { view.set_items(items) };
                /// The height of every row, if it is not the theme's.
                param[range(1.0..=f32::MAX)] row_height: Option<f32> => view.row_height;
                /// The number of the row that is selected.
                param selected: Option<usize> => view.selected;
                /// The name of the signal that it broadcasts, with the row's number, when the player selects one.
                param signal: Option<String> => view.signal.clone(), view.signal = signal;
            })
            .closure("handlers", |view| view.fill.is_some() || view.on_select.is_set())
            .entity()
        }
    }
}
