//! A small solitaire: drag each suit home, from its ace up, in as few moves as you can.
//!
//! No deal can be lost. The spare takes every card, and the empty columns can then sort them like
//! the Towers of Hanoi.

use std::collections::HashMap;

use footlight::prelude::*;

const SIZE: Vec2 = vec2(360.0, 640.0);
const CARD: Vec2 = vec2(74.0, 100.0);
const BUTTON: Vec2 = vec2(162.0, 48.0);
const CHALK: Color = Color::hex(0x9cc9b4);
const GOLD: Color = Color::hex(0xffd166);
const SUITS: [(&str, Color); 3] =
    [("♠", Color::hex(0x22283a)), ("♥", Color::hex(0xc9303e)), ("♦", Color::hex(0x1f6fc4))];
const RANKS: [&str; 6] = ["A", "2", "3", "4", "5", "6"];
const COLUMNS: usize = 4;
const RULES: &str = "Build each suit up from its ace.\n\
                     In a column, play on an equal or higher rank.\n\
                     The spare takes any card.";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Card {
    suit: usize,
    rank: usize,
}

/// A place for cards. The table knows its piles only by this behaviour.
trait Pile: Transformable {
    fn accepts(&self, card: Card, top: Option<&Card>) -> bool;

    /// How far each of `count` cards lies from the one beneath it.
    fn spread(&self, _count: usize) -> Vec2 {
        Vec2::ZERO
    }
}

struct Home {
    slot: ShapeSprite,
    suit: usize,
}

#[entity(extends(slot: ShapeSprite), implements(Pile))]
impl Entity for Home {}

impl Pile for Home {
    fn accepts(&self, card: Card, top: Option<&Card>) -> bool {
        card.suit == self.suit && card.rank == top.map_or(0, |top| top.rank + 1)
    }
}

/// A column, or the spare, which is a column with no rule and no room to spread.
struct Column {
    slot: ShapeSprite,
    is_spare: bool,
}

#[entity(extends(slot: ShapeSprite), implements(Pile))]
impl Entity for Column {}

impl Pile for Column {
    fn accepts(&self, card: Card, top: Option<&Card>) -> bool {
        self.is_spare || top.is_none_or(|top| card.rank <= top.rank)
    }

    fn spread(&self, count: usize) -> Vec2 {
        if self.is_spare { Vec2::ZERO } else { vec2(0.0, (230.0 / count as f32).min(32.0)) }
    }
}

/// A card is lent out to its own gesture, so it tells the table by an event, which waits for that to end.
struct Dragged(Card, Gesture);

struct Table {
    /// The homes, the spare and then the columns.
    piles: Vec<Handle<dyn Pile>>,
    /// The cards on each pile, from the bottom up.
    stacks: Vec<Vec<Card>>,
    sprites: HashMap<Card, Handle<GestureDetector<ShapeSprite>>>,
    moves: Vec<(usize, usize)>,
    held: Option<Card>,
    best: Option<usize>,
    score: Handle<TextSprite>,
}

#[entity]
impl Entity for Table {
    fn on_attach(&mut self, cx: &mut Context) {
        self.listen(cx, 0, |table, Dragged(card, drag), cx| table.drag(*card, drag, cx));
        self.tidy(cx);
    }
}

impl Table {
    fn deal(piles: Vec<Handle<dyn Pile>>, cx: &mut Context) -> Self {
        let mut deck = Vec::from_iter(
            (0..SUITS.len()).flat_map(|suit| (0..RANKS.len()).map(move |rank| Card { suit, rank })),
        );
        cx.random().shuffle(&mut deck);
        let sprites = deck.iter().map(|&card| (card, add_card(card, cx))).collect();
        let mut stacks = vec![Vec::new(); piles.len()];
        for (column, card) in (piles.len() - COLUMNS..piles.len()).cycle().zip(deck) {
            stacks[column].push(card);
        }
        let score = cx.add(label("", 18.0, Color::WHITE).at(vec2(SIZE.x / 2.0, 30.0)));
        let best = cx.saves().load("best").unwrap_or_default();
        Self { piles, stacks, sprites, moves: Vec::new(), held: None, best, score }
    }

    fn drag(&mut self, card: Card, drag: &Gesture, cx: &mut Context) {
        let Some(from) = self.stacks.iter().position(|cards| cards.last() == Some(&card)) else {
            return;
        };
        let sprite = self.sprites[&card];
        // One card at a time, so that no second finger can bury the one in hand.
        if drag.phase == TouchPhase::Down && self.held.is_none() && !self.is_won() {
            self.held = Some(card);
            cx.bring_to_front(sprite);
            cx[sprite].set_animation(Tween::scale_to(Vec2::splat(1.1), 0.1));
        }
        if self.held == Some(card) {
            cx[sprite].move_by(drag.delta);
            match drag.phase {
                TouchPhase::Up => self.put_down(card, from, cx),
                TouchPhase::Cancel => self.tidy(cx),
                _ => {}
            }
        }
    }

    fn put_down(&mut self, card: Card, from: usize, cx: &mut Context) {
        let point = cx[self.sprites[&card]].position();
        let distance = |&pile: &usize| cx[self.piles[pile]].position().distance(point) as u32;
        let to = (0..self.piles.len()).min_by_key(distance).unwrap_or(from);
        if to != from && cx[self.piles[to]].accepts(card, self.stacks[to].last()) {
            self.shift(from, to, cx);
            self.moves.push((from, to));
        }
        if self.is_won() {
            self.win(cx);
        }
        self.tidy(cx);
    }

    fn undo(&mut self, cx: &mut Context) {
        if !self.is_won()
            && let Some((from, to)) = self.moves.pop()
        {
            self.shift(to, from, cx);
            self.tidy(cx);
        }
    }

    fn shift(&mut self, from: usize, to: usize, cx: &mut Context) {
        if let Some(card) = self.stacks[from].pop() {
            self.stacks[to].push(card);
            cx.bring_to_front(self.sprites[&card]);
        }
    }

    fn is_won(&self) -> bool {
        self.stacks[SUITS.len()..].iter().all(Vec::is_empty)
    }

    fn win(&mut self, cx: &mut Context) {
        let best = self.best.unwrap_or(usize::MAX).min(self.moves.len());
        self.best = Some(best);
        if let Err(error) = cx.saves().save("best", &best) {
            log::warn!("{error}");
        }
        let pop = Tween::scale_to(Vec2::ONE, 0.5).eased(Easing::BackOut);
        let banner = label("You win!", 48.0, GOLD).at(vec2(SIZE.x / 2.0, 380.0));
        cx.add(banner.with_scale(Vec2::ZERO).with_animation(pop));
    }

    /// Sends every card to its place, so a deal, a move, a refusal and an undo all look alike.
    fn tidy(&mut self, cx: &mut Context) {
        self.held = None;
        for (&pile, cards) in self.piles.iter().zip(&self.stacks) {
            let (base, step) = (cx[pile].position(), cx[pile].spread(cards.len()));
            for (depth, card) in cards.iter().enumerate() {
                let (sprite, place) = (self.sprites[card], base + step * depth as f32);
                let glide = Tween::move_to(place, 0.2).alongside(Tween::scale_to(Vec2::ONE, 0.2));
                cx[sprite].set_animation(glide.eased(Easing::CubicOut));
            }
        }
        let best = self.best.map_or("–".into(), |moves| moves.to_string());
        cx[self.score].set_text(format!("Moves {}   ·   Best {best}", self.moves.len()));
    }
}

fn label(text: &str, size: f32, color: Color) -> TextSprite {
    TextSprite::new(text).with_font_size(size).with_color(color).with_align(Align::Center)
}

fn card_shape(fill: Color, edge: Color) -> ShapeSprite {
    ShapeSprite::rect(CARD, 8.0).with_fill(fill).with_stroke(Stroke::new(1.0, edge))
}

fn add_card(card: Card, cx: &mut Context) -> Handle<GestureDetector<ShapeSprite>> {
    let (sign, ink) = SUITS[card.suit];
    let face = GestureDetector::new(card_shape(Color::hex(0xfdf9ee), Color::hex(0x8a8676)))
        .on_drag(move |_, drag, cx| cx.broadcast(Dragged(card, *drag)));
    let sprite = cx.add(face.at(SIZE / 2.0));
    cx.add_to(sprite, label(RANKS[card.rank], 22.0, ink).at(vec2(-21.0, -34.0)));
    cx.add_to(sprite, label(sign, 20.0, ink).at(vec2(21.0, -35.0)));
    cx.add_to(sprite, label(sign, 54.0, ink).at(vec2(0.0, 12.0)));
    sprite
}

fn enter(cx: &mut Context) {
    let slot = |x: usize, y| {
        card_shape(Color::hex(0x0f4030), Color::hex(0x3c7a62)).at(vec2(51.0 + 86.0 * x as f32, y))
    };
    let mut piles = Vec::new();
    for (suit, (sign, _)) in SUITS.into_iter().enumerate() {
        let home = cx.add(Home { slot: slot(suit, 108.0), suit });
        cx.add_to(home, label(sign, 40.0, CHALK));
        piles.push(home.cast());
    }
    let spare = cx.add(Column { slot: slot(SUITS.len(), 108.0), is_spare: true });
    cx.add_to(spare, label("Spare", 16.0, CHALK));
    piles.push(spare.cast());
    for x in 0..COLUMNS {
        piles.push(cx.add(Column { slot: slot(x, 226.0), is_spare: false }).cast());
    }
    let table = Table::deal(piles, cx);
    let table = cx.add(table);

    let footer = cx.add_to(cx.hud(), Layout::column());
    cx.attach(footer, Anchored::to(Anchor::BOTTOM).with_margin(12.0));
    cx.add_to(footer, label(RULES, 14.0, CHALK));
    let buttons = cx.add_to(footer, Layout::row());
    cx.add_to(
        buttons,
        Button::new("Undo", move |_, cx| cx.lend(table, Table::undo)).with_size(BUTTON),
    );
    let deal = Button::new("New deal", |_, cx| cx.replace_screen(enter));
    cx.add_to(buttons, deal.with_size(BUTTON));
}

fn app() -> App {
    App::new("Cards", enter)
        .with_size(SIZE)
        .with_scaling(Scaling::Expand)
        .with_background(Color::hex(0x14503c))
        .with_shared(Theme::default().with_surface(Color::hex(0x27755a)).with_accent(GOLD))
}

fn main() -> footlight::Result<()> {
    app().run_with(Flags::from_args())
}

#[cfg(test)]
mod tests;
