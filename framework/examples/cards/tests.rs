use std::collections::{BTreeMap, HashSet};

use super::*;

const SPARE: usize = SUITS.len();

fn dealt() -> Harness {
    let mut game = Harness::new(app());
    game.advance(0.3);
    game
}

fn table(game: &Harness) -> &Table {
    game.scene().all::<Table>().next().unwrap().1
}

fn shows(game: &Harness, text: &str) -> bool {
    game.scene().all::<TextSprite>().any(|(_, label)| label.text().contains(text))
}

fn place(game: &Harness, card: Card) -> Vec2 {
    game.scene()[table(game).sprites[&card]].position()
}

fn slot(game: &Harness, pile: usize) -> Vec2 {
    game.scene()[table(game).piles[pile]].position()
}

fn top(game: &Harness, pile: usize) -> Card {
    *table(game).stacks[pile].last().unwrap()
}

fn play(game: &mut Harness, from: usize, to: usize) {
    game.drag(place(game, top(game, from)), slot(game, to), 0.05);
    game.advance(0.25);
}

/// Asks the piles what they accept, and tries first what leaves the fewest cards in the way.
fn solve(game: &Harness) -> Vec<(usize, usize)> {
    let Table { piles, stacks, .. } = table(game);
    let mut seen = HashSet::new();
    let mut open = BTreeMap::from([((0, 0), (stacks.clone(), Vec::new()))]);
    while let Some((_, (stacks, moves))) = open.pop_first() {
        if stacks[SPARE..].iter().all(Vec::is_empty) {
            return moves;
        }
        for from in SPARE..piles.len() {
            for (to, &pile) in piles.iter().enumerate() {
                let mut next = stacks.clone();
                let Some(card) = next[from].pop() else { break };
                next[to].push(card);
                if game.scene()[pile].accepts(card, stacks[to].last()) && seen.insert(next.clone())
                {
                    let key = (next[SPARE..].iter().map(|cards| cost(cards)).sum(), seen.len());
                    open.insert(key, (next, [&moves[..], &[(from, to)]].concat()));
                }
            }
        }
    }
    panic!("this deal cannot be won");
}

fn cost(cards: &[Card]) -> usize {
    let buries = |&i: &usize| cards[..i].iter().any(|under| under.rank < cards[i].rank);
    cards.len() + (0..cards.len()).filter(buries).count()
}

#[test]
fn a_bot_wins_by_dragging_and_its_score_is_kept() {
    let mut game = dealt();
    let moves = solve(&game);
    for &(from, to) in &moves {
        play(&mut game, from, to);
    }
    assert!(shows(&game, "You win!"));

    game.tap_text("New deal");
    assert!(shows(&game, &format!("Moves 0   ·   Best {}", moves.len())));
}

#[test]
fn a_card_in_hand_goes_back_when_the_game_is_paused() {
    let mut game = dealt();
    let card = top(&game, SPARE + 1);
    let start = place(&game, card);
    game.touch(0, TouchPhase::Down, start);
    game.touch(0, TouchPhase::Move, slot(&game, SPARE));
    game.pause();
    game.resume();
    game.advance(0.25);
    assert_eq!(place(&game, card), start);
}

#[test]
fn other_deals_can_be_won() {
    let mut game = dealt();
    for _ in 0..10 {
        let before = table(&game).stacks.clone();
        game.tap_text("New deal");
        assert!(table(&game).stacks != before && !solve(&game).is_empty());
    }
}

#[test]
fn a_refused_card_glides_back() {
    let mut game = dealt();
    let card = top(&game, SPARE + 1);
    let start = place(&game, card);
    play(&mut game, SPARE + 1, (card.suit + 1) % SUITS.len());
    assert!(place(&game, card).abs_diff_eq(start, 0.01));
    assert!(shows(&game, "Moves 0"));
}

#[test]
fn undo_takes_a_move_back() {
    let mut game = dealt();
    let before = table(&game).stacks.clone();
    play(&mut game, SPARE + 1, SPARE);
    assert!(shows(&game, "Moves 1"));
    game.tap_text("Undo");
    assert!(table(&game).stacks == before && shows(&game, "Moves 0"));
}

#[test]
fn a_second_finger_and_a_cancelled_touch_move_nothing() {
    let mut game = dealt();
    let cards = [top(&game, SPARE + 1), top(&game, SPARE + 2)];
    let (starts, spare) = (cards.map(|card| place(&game, card)), slot(&game, SPARE));
    for (finger, start) in (0..).zip(starts) {
        game.touch(finger, TouchPhase::Down, start);
        game.touch(finger, TouchPhase::Move, spare);
    }
    game.touch(1, TouchPhase::Up, spare);
    assert!(place(&game, cards[0]).abs_diff_eq(spare, 0.01));
    game.touch(0, TouchPhase::Cancel, spare);
    game.advance(0.25);
    assert_eq!(cards.map(|card| place(&game, card)), starts);
    assert!(shows(&game, "Moves 0"));
}
