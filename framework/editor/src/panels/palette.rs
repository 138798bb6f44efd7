//! The cards of all that can be placed.

use footlight::prelude::*;
use footlight::{Accessible, Description, Piece, Role};

use super::controls::{add_search, draw_text, fill, set_visible, update};
use super::icons::Icon;
use super::style;
use crate::command::Command;
use crate::files::{Digest, contents, digest};
use crate::view::{Pointer, View};
use crate::workspace::{News, Workspace};

const CARD: Vec2 = vec2(76.0, 70.0);
const PICTURE: f32 = 44.0;
/// So that a large game's editor opens at once.
const PICTURES_PER_FRAME: usize = 4;

pub struct Palette {
    list: Handle<ScrollList>,
    search: Handle<TextField>,
    cards: Vec<Handle<Card>>,
    /// How many of those have been given their pictures.
    pictured: usize,
    made_from: Option<Ingredients>,
}

/// All that the cards depend on.
#[derive(PartialEq)]
struct Ingredients {
    level: Option<String>,
    prefabs: Vec<(String, Digest)>,
    kinds: usize,
    images: Vec<String>,
}

struct Card {
    widget: Widget,
    piece: Piece,
    picture: Option<Image>,
    is_held: bool,
}

impl Palette {
    pub fn add(cx: &mut Context, page: Handle<Layout>, tabs: Handle<Layout>) -> Self {
        let list = cx.add_to(
            page,
            ScrollList::new(
                Layout::wrapping().with_align(Anchor::TOP_LEFT).with_padding(2.0).with_grow(1.0),
            ),
        );
        let search = add_search(cx, tabs, "Search the palette");
        cx[search].set_size(vec2(180.0, 0.0));
        Self { list, search, cards: Vec::new(), pictured: 0, made_from: None }
    }

    pub fn refresh(
        &mut self,
        news: News,
        is_shown: bool,
        workspace: &Workspace,
        view: &View,
        cx: &mut Context,
    ) {
        set_visible(cx, self.search, is_shown);
        if news.has_new_level || news.has_new_files {
            self.deal(workspace, cx);
        }
        let side = (PICTURE * cx.viewport().density()).round() as u32;
        for &card in self.cards[self.pictured..].iter().take(PICTURES_PER_FRAME) {
            cx[card].picture = workspace.design.picture(&cx[card].piece, side, style::RAISED);
            self.pictured += 1;
        }
        if news.is_stale {
            let wanted = cx[self.search].text().trim().to_lowercase().replace(' ', "_");
            for &card in &self.cards {
                let name = cx[card].piece.name();
                let (matches, is_held) = (
                    name.to_lowercase().contains(&wanted),
                    view.held.as_ref().is_some_and(|(held, _)| held.name() == name),
                );
                set_visible(cx, card, matches);
                update(cx, card, |old| old.is_held != is_held, |card| card.is_held = is_held);
            }
        }
    }

    fn deal(&mut self, workspace: &Workspace, cx: &mut Context) {
        let (design, level) = (&workspace.design, workspace.file());
        let files = workspace.factory().assets().paths();
        let ending_in =
            |ending| files.iter().filter(move |file| file.to_lowercase().ends_with(ending));
        let prefabs = ending_in(".ron").filter(|file| Some(file.as_str()) != level);
        let prefabs =
            prefabs.map(|file| (file.clone(), digest(contents(design, file).as_deref()))).collect();
        let now = Some(Ingredients {
            level: level.map(String::from),
            prefabs,
            kinds: workspace.factory().kinds().count(),
            images: ending_in(".png").cloned().collect(),
        });
        if self.made_from != now {
            cx.clear_children(self.list);
            let card = |piece| Card {
                widget: Widget::new().with_size(CARD),
                piece,
                picture: None,
                is_held: false,
            };
            self.cards = design
                .palette(level)
                .into_iter()
                .map(|piece| cx.add_to(self.list, card(piece)))
                .collect();
            (self.pictured, self.made_from) = (0, now);
        }
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable, Accessible))]
impl Entity for Card {}

#[inherit]
impl Renderable for Card {
    fn render(&self, canvas: &mut Canvas) {
        let (area, middle) = (self.bounds(), vec2(0.0, -8.0));
        let edge = if self.is_held {
            style::SELECTED
        } else if self.is_hovered() {
            style::FAINT
        } else {
            style::RAISED
        };
        fill(canvas, area, edge);
        fill(canvas, area.grown(-1.0), style::RAISED);
        let icon = match self.piece.name() {
            "Marker" => Icon::PLACE,
            "Wall" | "Trigger" | "Door" => Icon::RECTANGLE,
            "Path" => Icon::POINTS,
            _ => Icon::PREFAB,
        };
        match &self.picture {
            Some(picture) => canvas.image_part(
                picture,
                Rect::from_corners(Vec2::ZERO, picture.size()),
                Rect::centered(middle, Vec2::splat(PICTURE)),
                Filter::Nearest,
            ),
            None => icon.draw(canvas, middle, 26.0, style::FAINT),
        }
        draw_text(
            canvas,
            self.piece.name(),
            style::SMALL_TEXT,
            area.grown(-3.0),
            Anchor::BOTTOM,
            style::TEXT,
        );
    }
}

impl Touchable for Card {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        match touch.phase() {
            TouchPhase::Down => {
                cx.clear_focus();
                Command::Hold(self.piece.clone(), self.picture.clone()).send(cx);
            }
            TouchPhase::Move => {
                Command::Pointer(Pointer::Hover(Some(touch.screen_position()))).send(cx)
            }
            TouchPhase::Up if touch.is_drag() => Command::Drop(touch.screen_position()).send(cx),
            _ => {}
        }
        Propagation::Stop
    }

    fn keeps(&self, _: &Touch) -> bool {
        true
    }
}

impl Accessible for Card {
    fn describe(&self) -> Description {
        Description::new(Role::Slot, self.piece.name()).with_value(if self.picture.is_some() {
            "pictured"
        } else {
            ""
        })
    }
}
