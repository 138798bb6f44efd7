use super::{ListView, RowAdded, RowInput, Wish};
use crate::entity;
use crate::scene::{Activity, Context, Entity, EntityExt, Propagation};
use crate::ui::widget::{BUILT_IN, widget_builders};
use crate::ui::widgets::Handler;
use crate::ui::{Accessible, Description, Role};

/// A [`ListView`] whose rows fold. A tap on a branch's arrow opens or closes it, as do right and left.
///
/// It is given its items as an outline: each with its depth, and followed by those below it. They are known by their places in that.
///
/// ```
/// # use footlight::TreeView;
/// let mut wares = TreeView::new([(0, "Arms"), (1, "Swords"), (2, "Rapier"), (0, "Food")]);
/// wares.set_selected(Some(2));
/// assert!(wares.is_open(0) && wares.is_open(1));
/// ```
#[derive(Debug)]
#[doc(alias("Tree", "ExpandableListView"))]
pub struct TreeView {
    list: ListView,
    items: Vec<(usize, String)>,
    open: Vec<bool>,
    /// The item of each row. It is worked out again in the next update, if it is stale.
    shown: Vec<usize>,
    is_stale: bool,
    selected: Option<usize>,
    wants_selected_in_sight: bool,
    on_select: Handler<Self>,
}

impl TreeView {
    /// One with every branch closed.
    pub fn new(outline: impl IntoIterator<Item = (usize, impl Into<String>)>) -> Self {
        let (items, open, shown) = Default::default();
        let mut tree = Self {
            list: ListView::new([""; 0]),
            items,
            open,
            shown,
            is_stale: true,
            selected: None,
            wants_selected_in_sight: false,
            on_select: Handler::NONE,
        };
        tree.set_items(outline);
        tree
    }

    widget_builders!();

    /// Sets the height of every row. The default is the theme's `control_size`.
    #[must_use]
    pub fn with_row_height(self, height: f32) -> Self {
        Self { list: self.list.with_row_height(height), ..self }
    }

    /// Hears each item that the player selects.
    #[must_use]
    pub fn on_select(self, handler: impl FnMut(&mut Self, &mut Context) + 'static) -> Self {
        Self { on_select: Handler::new(handler), ..self }
    }

    /// Replaces the outline. What is open and what is selected keep their places in it.
    pub fn set_items(&mut self, outline: impl IntoIterator<Item = (usize, impl Into<String>)>) {
        self.items = outline.into_iter().map(|(depth, text)| (depth, text.into())).collect();
        self.open.resize(self.items.len(), false);
        self.is_stale = true;
    }

    /// Whether an item shows those below it.
    pub fn is_open(&self, item: usize) -> bool {
        self.open.get(item) == Some(&true)
    }

    /// Opens or closes an item.
    pub fn set_open(&mut self, item: usize, open: bool) {
        self.open.get_mut(item).into_iter().for_each(|own| *own = open);
        self.is_stale = true;
    }

    /// The item that is selected.
    pub fn selected(&self) -> Option<usize> {
        self.selected.filter(|item| *item < self.items.len())
    }

    /// Selects an item, opens those above it and scrolls to it; or selects none.
    pub fn set_selected(&mut self, item: Option<usize>) {
        (self.selected, self.is_stale, self.wants_selected_in_sight) = (item, true, true);
        let Some(item) = self.selected() else { return };
        let mut depth = self.items[item].0;
        for (above, (own, _)) in self.items[..item].iter().enumerate().rev() {
            self.open[above] |= *own < depth;
            depth = depth.min(*own);
        }
    }

    fn refold(&mut self) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        self.shown.clear();
        let mut deepest = usize::MAX;
        for (item, &(depth, _)) in self.items.iter().enumerate() {
            if depth <= deepest {
                self.shown.push(item);
                deepest = if self.open[item] { usize::MAX } else { depth };
            }
        }
        self.list.set_count(self.shown.len());
        self.list.selected = self.selected.and_then(|item| self.shown.binary_search(&item).ok());
        self.list.wanted_in_sight = self.list.selected.filter(|_| self.wants_selected_in_sight);
        self.wants_selected_in_sight = false;
    }

    fn on_row_added(
        &mut self,
        &mut RowAdded(index, row): &mut RowAdded,
        cx: &mut Context,
    ) -> Option<()> {
        let (item, row) = (*self.shown.get(index)?, cx.get_mut(row)?);
        let (depth, text) = self.items.get(item)?;
        let is_branch = self.items.get(item + 1).is_some_and(|(next, _)| next > depth);
        (row.text, row.branch) = (text.clone(), Some((*depth, is_branch.then(|| self.open[item]))));
        Some(())
    }

    fn on_row_input(&mut self, input: &mut RowInput, cx: &mut Context) -> Propagation {
        match (self.shown.get(input.index), input.wish) {
            (Some(&item), Wish::Unfold(open)) => self.set_open(item, open),
            (Some(&item), Wish::Select) => {
                (self.selected, self.list.selected) = (Some(item), Some(input.index));
                Handler::call(self, |tree| &mut tree.on_select, cx);
                self.send_signal(item, cx);
            }
            (None, _) => {}
        }
        Propagation::Stop
    }
}

#[entity(extends(list: ListView), implements(Accessible))]
impl Entity for TreeView {
    fn on_attach(&mut self, cx: &mut Context) {
        // Before the list's own, which knows rows and not items.
        self.listen(cx, BUILT_IN, Self::on_row_input);
        self.listen(cx, BUILT_IN, |tree, added: &mut RowAdded, cx| {
            _ = tree.on_row_added(added, cx)
        });
        self.list.on_attach(cx);
        self.refold();
    }

    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.refold();
        self.list.update(cx)
    }
}

impl Accessible for TreeView {
    fn describe(&self) -> Description {
        Description::new(Role::List, "")
            .with_value(self.selected().map_or("", |item| &self.items[item].1))
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for TreeView {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|_| Ok(Self::new([(0, ""); 0])))
                .base(|tree| &tree.list.list, |tree| &mut tree.list.list);
            fields!(kind.default_of("padding", crate::scene::Value::F32(0.0)), |tree| {
                /// The depth and the text of each item.
                param items: Vec<(usize, String)> = Vec::new() => tree.items.clone(), tree.set_items(items);
                /// The numbers of those that are open.
                param open: Vec<usize> = Vec::new() => (0..tree.items.len()).filter(|item| tree.open[*item]).collect(), {
                    tree.open.fill(false);
                    tree.is_stale = true;
                    open.into_iter().for_each(|item| tree.set_open(item, true));
                };
                /// The number of the one that is selected.
                param selected: Option<usize> => tree.selected, (tree.selected, tree.is_stale) = (selected, true);
                /// The height of every row, if it is not the theme's.
                param[range(1.0..=f32::MAX)] row_height: Option<f32> => tree.list.row_height;
                /// The name of the signal that it broadcasts, with the item's number, when the player selects one.
                param signal: Option<String> => tree.signal.clone(), tree.signal = signal;
            })
            .closure("on_select", |tree| tree.on_select.is_set())
            .entity()
        }
    }
}
