//! The layer to paint on, and the tiles to paint with.

use footlight::glam::{Affine2, ivec2};
use footlight::prelude::*;
use footlight::{Accessible, Description, Dropdown, Role, Tile, Tileset, WidgetChange};

use super::controls::{Caption, ToolButton, scroll_briskly, set_visible, update};
use super::icons::Icon;
use super::style;
use crate::command::Command;
use crate::view::{Mark, View};
use crate::workspace::News;

/// Of a tile that is a picture of its own.
const LOOSE_CELL: f32 = 44.0;
const MOST_ZOOM: f32 = 3.0;

pub struct Tiles {
    bar: Handle<Layout>,
    layer: Option<(Vec<EntityId>, Handle<Dropdown>)>,
    holder: Handle<Layout>,
    note: Handle<Label>,
    sheet: Handle<Sheet>,
}

/// Every tile, those of one image as they lie in it.
struct Sheet {
    widget: Widget,
    tileset: Tileset,
    /// From its top left.
    places: Vec<(Tile, Rect)>,
    chosen: Vec<u32>,
    drag: Option<Rect>,
}

impl Tiles {
    pub fn add(cx: &mut Context, page: Handle<Layout>) -> Self {
        let note = cx.add_to(
            page,
            Label::new("This level has no map with a layer of tiles.").with_color(style::FAINT),
        );
        let bar = cx.add_to(page, style::row());
        cx.add_to(bar, Caption::new("Layer", style::FAINT, Some(44.0)));
        let holder = cx.add_to(bar, style::row().with_grow(1.0));
        for (name, icon) in [
            ("Flip across", Icon::ACROSS),
            ("Flip down", Icon::DOWN),
            ("Turn the brush", Icon::REDO),
        ] {
            ToolButton::for_shortcut(cx, bar, name, icon);
        }
        let list = cx.add_to(page, ScrollList::new(style::column().with_grow(1.0)));
        scroll_briskly(cx, list);
        let sheet = Sheet {
            widget: Widget::new(),
            tileset: Tileset::default(),
            places: Vec::new(),
            chosen: Vec::new(),
            drag: None,
        };
        Self { bar, layer: None, holder, note, sheet: cx.add_to(list, sheet) }
    }

    pub fn refresh(&mut self, news: News, view: &View, cx: &mut Context, scene: &Scene) {
        let painter = &view.painter;
        set_visible(cx, self.note, painter.layer.is_none());
        set_visible(cx, self.bar, painter.layer.is_some());
        // From the top down, as they cover each other.
        let layers = Vec::from_iter(painter.layers.iter().rev().copied());
        let selected = layers.iter().position(|layer| Some(*layer) == painter.layer).unwrap_or(0);
        let has_new_layers = self.layer.as_ref().is_none_or(|(old, _)| *old != layers);
        if has_new_layers || news.has_new_files {
            cx.clear_children(self.holder);
            let (names, known) = (
                layers.iter().map(|layer| scene.name(*layer).unwrap_or("(no name)")),
                layers.clone(),
            );
            let dropdown = Dropdown::new(names, selected, move |dropdown, cx| {
                Command::SetLayer(known[dropdown.selected()]).send(cx)
            });
            self.layer = Some((
                layers,
                cx.add_to(self.holder, dropdown.with_grow(1.0).with_accessible_label("Layer")),
            ));
            cx[self.sheet].tileset =
                painter.map(scene).map(|map| map.tileset()).unwrap_or_default();
            cx[self.sheet].arrange();
        }
        if let Some((_, dropdown)) = self.layer {
            update(
                cx,
                dropdown,
                |old| old.selected() != selected,
                |dropdown| dropdown.set_selected(selected),
            );
        }
        let chosen = Vec::from_iter(painter.brush.iter().map(|(_, tile)| tile.number()));
        update(
            cx,
            self.sheet,
            |old| old.chosen != chosen,
            |sheet| sheet.chosen.clone_from(&chosen),
        );
    }
}

impl Sheet {
    fn arrange(&mut self) {
        let (width, mut cursor) = (self.size().x.max(LOOSE_CELL), Vec2::ZERO);
        let end_row =
            |cursor: Vec2| if cursor.x > 0.0 { vec2(0.0, cursor.y + LOOSE_CELL) } else { cursor };
        let (pictures, mut places) = (self.tileset.pictures(), Vec::new());
        for run in pictures.chunk_by(|a, b| a.1.name() == b.1.name()) {
            if let [(tile, ..)] = run {
                cursor = if cursor.x + LOOSE_CELL > width { end_row(cursor) } else { cursor };
                places.push((*tile, Rect::from_corners(cursor, cursor + LOOSE_CELL)));
                cursor.x += LOOSE_CELL;
            } else {
                let size = run.iter().fold(Vec2::ONE, |size, (.., part)| size.max(part.max));
                let (corner, zoom) = (end_row(cursor), (width / size.x).min(MOST_ZOOM));
                places.extend(run.iter().map(|(tile, _, part)| {
                    (*tile, Rect::from_corners(corner + part.min * zoom, corner + part.max * zoom))
                }));
                cursor = corner + vec2(0.0, size.y * zoom + 2.0 * style::GAP);
            }
        }
        self.places = places;
        self.set_natural_size(vec2(LOOSE_CELL, end_row(cursor).y));
    }

    /// Those that an area touches, by their rows and columns in it.
    fn brush(&self, area: Rect) -> Vec<(footlight::glam::IVec2, Tile)> {
        let touched = Vec::from_iter(self.places.iter().filter(|(_, place)| place.overlaps(area)));
        let [columns, rows] = [Vec2::X, Vec2::Y].map(|axis| {
            std::collections::BTreeSet::from_iter(
                touched.iter().map(|(_, place)| place.min.dot(axis).to_bits()),
            )
        });
        let rank = |all: &std::collections::BTreeSet<u32>, edge: f32| {
            all.range(..edge.to_bits()).count() as i32
        };
        touched
            .iter()
            .map(|(tile, place)| {
                (ivec2(rank(&columns, place.min.x), rank(&rows, place.min.y)), *tile)
            })
            .collect()
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable, Accessible))]
impl Entity for Sheet {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        self.listen(cx, 0, |sheet, _: &mut WidgetChange, _| sheet.arrange());
    }
}

#[inherit]
impl Renderable for Sheet {
    fn render(&self, canvas: &mut Canvas) {
        let (corner, visible) = (self.bounds().min, canvas.visible_rect());
        canvas.rect(self.bounds(), style::WINDOW);
        for ((_, place), (_, image, part)) in self.places.iter().zip(self.tileset.pictures()) {
            let (place, size) = (place.moved_by(corner), part.size().max(Vec2::ONE));
            let size = if place.size() == Vec2::splat(LOOSE_CELL) {
                size * ((LOOSE_CELL - 4.0) / size.max_element()).min(2.0)
            } else {
                place.size()
            };
            if place.overlaps(visible) {
                let filter = if size.x < part.size().x { Filter::Linear } else { Filter::Nearest };
                canvas.tile(
                    image,
                    part,
                    Affine2::from_scale_angle_translation(size, 0.0, place.center() - size / 2.0),
                    filter,
                );
            }
        }
        let is_marked = |(tile, place): &&(Tile, Rect)| {
            self.drag
                .map_or_else(|| self.chosen.contains(&tile.number()), |drag| place.overlaps(drag))
        };
        for (_, place) in self.places.iter().filter(is_marked) {
            Mark::outline(
                place.grown(-1.0).corners(),
                Affine2::from_translation(corner),
                style::SELECTED,
                2.0,
            )
            .draw(canvas);
        }
    }
}

impl Touchable for Sheet {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        let now = touch.position() - self.bounds().min;
        let area = Rect::from_corners(now, now + touch.screen_start() - touch.screen_position())
            .grown(1e-3);
        self.drag = matches!(touch.phase(), TouchPhase::Down | TouchPhase::Move).then_some(area);
        if touch.phase() == TouchPhase::Up && !self.brush(area).is_empty() {
            cx.clear_focus();
            Command::SetBrush(self.brush(area)).send(cx);
        }
        Propagation::Stop
    }

    fn keeps(&self, _: &Touch) -> bool {
        true
    }
}

impl Accessible for Sheet {
    fn describe(&self) -> Description {
        Description::new(Role::Group, "Tileset")
    }
}
