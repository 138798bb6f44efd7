//! All that a designer can ask for. Widgets and keys send commands, and `dispatch` carries them out with the game at hand.

use footlight::glam::{IVec2, UVec2};
use footlight::prelude::*;
use footlight::{Piece, Tile, Value};

use crate::files::Digest;
use crate::files::recovery::Recovered;
use crate::panels::{Page, Question, RowEvent};
use crate::view::{Flip, Mode, Pointer};

#[derive(Clone)]
pub enum Command {
    // Files
    Save(Saving),
    ChooseFile,
    Open(String),
    CloseFile,
    AskForMap,
    NewMap(String, UVec2),
    AskForPrefab,
    NewPrefab(String),
    /// Takes these files as the disk has them.
    Discard(Vec<String>),
    Recover(Option<Recovered>),
    Quit,
    QuitIfSaved,
    QuitUnsaved,
    // Time
    PlayOrPause,
    Step,
    Reset,
    // Entities
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Nudge(Vec2),
    Lock,
    Hide,
    BeginRename,
    Rename(EntityId, String),
    Row(usize, RowEvent),
    Find,
    // Fields
    /// The indices lead to the part of the field's value that is set.
    Set(String, Vec<usize>, Value),
    Refuse(String, String),
    Unset(String),
    Apply(String),
    ChooseComponent,
    AddComponent(String),
    RemoveComponent(String),
    AskForProperty,
    Fold(String),
    LeaveField,
    // The view
    Pointer(Pointer),
    SetMode(Mode),
    /// 0 is the free camera, and the others are the screens of `view::DEVICES`.
    SetView(usize),
    SwapView,
    Frame,
    Zoom(f32),
    ToggleGrid,
    ToggleSnap,
    ToggleShapes,
    SetGridStep(f32),
    /// A piece to place with each click, or one that is being dragged.
    Hold(Piece, Option<Image>),
    Drop(Vec2),
    // Tiles
    SetBrush(Vec<(IVec2, Tile)>),
    SetLayer(EntityId),
    Flip(Flip),
    // The rest
    Show(Page),
    Evaluate(String),
    ClearConsole,
    Ask(Question),
    /// The number of a question's button.
    Answer(usize),
    Help,
    Cancel,
    /// Something that a panel shows has changed.
    Refresh,
}

/// What has been agreed to already.
#[derive(Clone, Default)]
pub struct Saving {
    pub accepts_problems: bool,
    /// Each file with what it held when that was asked.
    pub overwrites: Vec<(String, Digest)>,
    pub then_quits: bool,
}

struct Waiting(Vec<Command>);

impl Command {
    /// As an event, so that it keeps its place among those of the widgets: a field that loses the focus has its say first.
    pub fn send(self, cx: &mut Context) {
        cx.send(cx.root(), self);
    }
}

pub fn listen(cx: &mut Context) {
    cx.set_resource(Waiting(Vec::new()));
    cx.listen_to(cx.root(), 0, |command: &mut Command, cx| {
        cx.resource_mut::<Waiting>().0.push(command.clone())
    });
}

pub fn take_waiting(cx: &mut Context) -> Vec<Command> {
    std::mem::take(&mut cx.resource_mut::<Waiting>().0)
}
