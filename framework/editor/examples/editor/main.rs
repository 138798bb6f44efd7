//! A small level, open in the editor. Its files are in this crate's assets/ folder. F5 plays it, and Tab then lets the arrows
//! walk. F1 lists the other keys.

mod game;

use footlight::prelude::*;
use footlight_editor::Editor;

footlight::assets!();

fn main() -> footlight::Result<()> {
    let factory = game::factory(res::all());
    game::app(factory.clone()).with_tool(Editor::new(factory).opened()).run_with(Flags::from_args())
}
