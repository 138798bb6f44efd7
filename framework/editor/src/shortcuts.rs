//! The keys, in one table that is both obeyed and shown.

use footlight::Typed;
use footlight::prelude::*;

use crate::command::{Command, Saving};
use crate::view::{Flip, Mode};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Modifiers {
    /// Or Command.
    pub control: bool,
    pub shift: bool,
    pub alt: bool,
}

pub struct Shortcut {
    pub name: &'static str,
    key: Key,
    modifiers: Modifiers,
    pub command: Command,
}

/// What the mouse does, and the keys that are held for that.
pub const GESTURES: [(&str, &str); 9] = [
    ("Pan", "Right or middle drag"),
    ("Zoom", "Wheel"),
    ("Select what is beneath", "Click again"),
    ("Add to the selection", "Shift+click"),
    ("Snap, or do not", "Hold Ctrl"),
    ("Keep the axis or shape", "Hold Shift"),
    ("Nudge, or by the grid", "Arrows, or Shift+arrows"),
    ("Remove a point", "Alt+click"),
    ("Cancel", "Escape"),
];

impl Modifiers {
    /// A quick chord can begin and end within one frame.
    pub fn held(cx: &Context) -> Self {
        let keyboard = cx.keyboard();
        let any = |keys: &[Key]| {
            keys.iter().any(|key| {
                keyboard.is_down(*key) || keyboard.was_pressed(*key) || keyboard.was_released(*key)
            })
        };
        Self {
            control: any(&[Key::LeftControl, Key::RightControl, Key::LeftSuper, Key::RightSuper]),
            shift: any(&[Key::LeftShift, Key::RightShift]),
            alt: any(&[Key::LeftAlt, Key::RightAlt]),
        }
    }
}

pub fn all() -> Vec<Shortcut> {
    let plain = Modifiers::default();
    let control = Modifiers { control: true, ..plain };
    let both = Modifiers { shift: true, ..control };
    let table = [
        ("Save", control, Key::S, Command::Save(Saving::default())),
        ("Open", control, Key::O, Command::ChooseFile),
        ("Undo", control, Key::Z, Command::Undo),
        ("Redo", both, Key::Z, Command::Redo),
        ("Redo", control, Key::Y, Command::Redo),
        ("Cut", control, Key::X, Command::Cut),
        ("Copy", control, Key::C, Command::Copy),
        ("Paste", control, Key::V, Command::Paste),
        ("Duplicate", control, Key::D, Command::Duplicate),
        ("Delete", plain, Key::Delete, Command::Delete),
        ("Delete", plain, Key::Backspace, Command::Delete),
        ("Select all", control, Key::A, Command::SelectAll),
        ("Make a prefab", control, Key::G, Command::AskForPrefab),
        ("Rename", plain, Key::F2, Command::BeginRename),
        ("Search the tree", control, Key::F, Command::Find),
        ("Lock", plain, Key::L, Command::Lock),
        ("Hide", plain, Key::H, Command::Hide),
        ("Play or pause", plain, Key::F5, Command::PlayOrPause),
        ("Step a frame", plain, Key::F6, Command::Step),
        ("Reset the level", plain, Key::F7, Command::Reset),
        ("Scene or game", plain, Key::Tab, Command::SwapView),
        ("Frame the selection", plain, Key::F, Command::Frame),
        ("Zoom in", plain, Key::Equal, Command::Zoom(2.0)),
        ("Zoom out", plain, Key::Minus, Command::Zoom(0.5)),
        ("Select", plain, Key::V, Command::SetMode(Mode::Select)),
        ("Edit points", plain, Key::P, Command::SetMode(Mode::Points)),
        ("Brush", plain, Key::B, Command::SetMode(Mode::Brush)),
        ("Rectangle", plain, Key::R, Command::SetMode(Mode::Rectangle)),
        ("Fill", plain, Key::G, Command::SetMode(Mode::Fill)),
        ("Eraser", plain, Key::E, Command::SetMode(Mode::Eraser)),
        ("Picker", plain, Key::I, Command::SetMode(Mode::Picker)),
        ("Tile as an object", plain, Key::T, Command::SetMode(Mode::TileObject)),
        ("Flip across", plain, Key::X, Command::Flip(Flip::Across)),
        ("Flip down", plain, Key::Y, Command::Flip(Flip::Down)),
        ("Turn the brush", plain, Key::Z, Command::Flip(Flip::Turn)),
        ("Shortcuts", plain, Key::F1, Command::Help),
    ];
    table
        .into_iter()
        .map(|(name, modifiers, key, command)| Shortcut { name, key, modifiers, command })
        .collect()
}

pub fn named(name: &str) -> Option<Shortcut> {
    all().into_iter().find(|shortcut| shortcut.name == name)
}

impl Shortcut {
    pub fn keys(&self) -> String {
        let held = [(self.modifiers.control, "Ctrl+"), (self.modifiers.shift, "Shift+")];
        let key = match self.key {
            Key::Equal => "=".into(),
            Key::Minus => "-".into(),
            key => format!("{key:?}"),
        };
        String::from_iter(held.into_iter().filter(|held| held.0).map(|held| held.1)) + &key
    }

    /// Whether neither a text field nor a game would want its keys.
    fn is_global(&self) -> bool {
        matches!(self.key, Key::F1 | Key::F5 | Key::F6 | Key::F7)
            || matches!(self.command, Command::Save(_))
    }
}

/// Who else has the keyboard.
#[derive(Clone, Copy, PartialEq)]
pub enum Rival {
    Nobody,
    Field,
    Game,
}

/// The commands of this frame's keys. With Shift, an arrow nudges by `grid_step`.
pub fn pressed(rival: Rival, grid_step: f32, cx: &Context) -> Vec<Command> {
    let modifiers = Modifiers::held(cx);
    let command = |typed: &Typed| {
        let &Typed::Key(key) = typed else { return None };
        let key = cx.controls().shortcut_key(key)?;
        let arrows = [
            (Key::Left, Vec2::NEG_X),
            (Key::Right, Vec2::X),
            (Key::Up, Vec2::NEG_Y),
            (Key::Down, Vec2::Y),
        ];
        if let Some((_, way)) =
            arrows.into_iter().find(|arrow| arrow.0 == key && rival == Rival::Nobody)
        {
            return Some(Command::Nudge(way * if modifiers.shift { grid_step } else { 1.0 }));
        }
        let shortcut = all()
            .into_iter()
            .find(|shortcut| (shortcut.key, shortcut.modifiers) == (key, modifiers))?;
        let is_ours = match rival {
            Rival::Nobody => true,
            Rival::Field => shortcut.is_global(),
            Rival::Game => {
                shortcut.is_global()
                    || matches!(shortcut.command, Command::SwapView | Command::Undo | Command::Redo)
            }
        };
        is_ours.then_some(shortcut.command)
    };
    cx.keyboard().typed().iter().filter_map(command).collect()
}
