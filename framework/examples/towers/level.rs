//! The screen that is played: waves, nights, winning and losing.

use std::f32::consts::TAU;

use footlight::prelude::*;
use footlight::{AmbientLight, Factory, Inspect, Light, NavArea, PanCamera};

use crate::Game;
use crate::beetle::Beetle;
use crate::board::{BURROW, Board, CELL, FIELD, LIGHTHOUSE};
use crate::ending::Ending;
use crate::hud::Hud;
use crate::tower::Model;

const SLOT: &str = "level";
const WAVE_BONUS: u32 = 15;
const POINTS_PER_LIFE: u32 = 50;

/// The event of something to tell the player.
#[derive(Clone)]
pub struct Notice(pub &'static str);

/// The event of the player's calling the next wave.
#[derive(Clone)]
pub struct CallWave;

/// A resource of the scene.
#[derive(Inspect)]
pub struct Purse {
    pub gold: u32,
    pub lives: i32,
    pub earned: u32,
    /// What a tap builds. With none, it sells.
    pub choice: Option<Model>,
}

impl Purse {
    pub fn earn(&mut self, gold: u32) {
        self.gold += gold;
        self.earned += gold;
    }

    pub fn pay(&mut self, price: u32) -> Result<(), &'static str> {
        self.gold = self.gold.checked_sub(price).ok_or("That costs too much")?;
        Ok(())
    }
}

#[derive(Default, Inspect)]
#[inspect(new = Self::default())]
pub struct Level {
    /// How many waves have been called.
    #[inspect(state)]
    pub wave: usize,
    #[inspect(state)]
    pub is_fighting: bool,
    #[inspect(state)]
    beetles_to_come: u32,
    #[inspect(state)]
    seconds_to_next: f32,
    #[inspect(skip)]
    hud: Option<Hud>,
}

fn add_field(cx: &mut Context) {
    let level =
        cx.add(PanCamera::new(Rect::new(0.0, 0.0, 960.0, 540.0)).with_zoom_range(1.0..=2.5));
    let area = cx.add(NavArea::new(FIELD, CELL));
    let board = cx.add_to(level, Board::new(area));
    cx.set_name(board, "board");
    cx.add_to(board, ShapeSprite::circle(17.0).with_fill(Color::hex(0x2b1a1a)).at(BURROW));
    let lighthouse = ShapeSprite::circle(15.0)
        .with_fill(Color::WHITE)
        .with_stroke(Stroke::new(5.0, Color::hex(0xd9534f)));
    let lighthouse = cx.add_to(board, lighthouse.at(LIGHTHOUSE));
    cx.add_to(lighthouse, Light::point(70.0));
    let beam = Light::cone(620.0, 0.45).with_tint(Color::hex(0xfff2cc));
    cx.add_to(lighthouse, beam.with_animation(Tween::rotate_by(TAU, 7.0).forever()));
    let night = cx.add(AmbientLight::new(Color::hex(0x485088)).with_alpha(0.0));
    cx.set_name(night, "night");
}

fn set_night(is_night: bool, cx: &mut Context) {
    let night = cx.find_mut::<AmbientLight>("night").expect("the field has one");
    night.set_animation(Tween::fade_to(is_night.into(), 2.0));
}

impl Level {
    fn call_wave(&mut self, cx: &mut Context) {
        let waves = cx.shared::<Game>().waves.clone();
        if let Some(wave) = waves.get(self.wave).filter(|_| !self.is_fighting) {
            (self.wave, self.is_fighting) = (self.wave + 1, true);
            (self.beetles_to_come, self.seconds_to_next) = (wave.count, 0.0);
            set_night(wave.night, cx);
            // A phone pauses a game before it kills it, which saves. A crash gives no such warning.
            cx.shared::<Game>()
                .factory
                .clone()
                .save(cx, SLOT, |saved, _| saved.unwrap_or_else(|error| log::warn!("{error}")));
        }
    }

    fn send_beetle(&mut self, cx: &mut Context) {
        let Game { waves, beetles, .. } = cx.shared::<Game>().clone();
        let (wave, board) = (&waves[self.wave - 1], cx.named("board").expect("the field has one"));
        (self.beetles_to_come, self.seconds_to_next) =
            (self.beetles_to_come - 1, wave.seconds_apart);
        let beetle = cx.spawn(&beetles[self.wave - 1], board, BURROW).cast::<Beetle>();
        cx.lend(beetle, |beetle, cx| beetle.set_out(wave, cx));
    }

    fn end(&self, has_won: bool, cx: &mut Context) {
        let Purse { earned, lives, .. } = *cx.resource();
        let score = earned + POINTS_PER_LIFE * lives.max(0).unsigned_abs();
        Factory::stop_resuming(cx);
        cx.push_dialog(Ending { has_won, score });
    }
}

impl Screen for Level {
    fn on_enter(&mut self, cx: &mut Context) {
        cx.set_resource(Purse { gold: 110, lives: 12, earned: 0, choice: Some(Model::Arrow) });
        add_field(cx);
        self.hud = Some(cx.transient(Hud::add));
        self.listen(cx, 0, |level, CallWave, cx| level.call_wave(cx));
        cx.shared::<Game>().factory.clone().resume(cx, SLOT, |_, _| {});
    }

    fn fixed_update(&mut self, cx: &mut Context) {
        if cx.resource::<Purse>().lives <= 0 {
            return self.end(false, cx);
        }
        self.seconds_to_next -= cx.dt();
        if self.beetles_to_come > 0 && self.seconds_to_next <= 0.0 {
            self.send_beetle(cx);
        }
        if self.is_fighting && self.beetles_to_come == 0 && cx.count::<Beetle>() == 0 {
            self.is_fighting = false;
            cx.resource_mut::<Purse>().earn(WAVE_BONUS);
            set_night(false, cx);
            if self.wave == cx.shared::<Game>().waves.len() {
                self.end(true, cx);
            }
        }
    }

    fn update(&mut self, cx: &mut Context) {
        self.hud.iter().for_each(|hud| hud.refresh(self, cx));
    }
}
