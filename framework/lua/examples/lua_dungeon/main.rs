//! A whole game in Lua, which is in this crate's assets/ folder. Open the chests, find the keys and keep away from the lizards.
//! Walk with the arrows, WASD, a pad or a finger.

use footlight::Factory;
use footlight::prelude::*;
use footlight_lua::Scripts;

footlight::assets!();

fn app() -> footlight::Result<App> {
    let scripts = Scripts::load(Factory::new(res::all()))?;
    let app = App::new("Lua Dungeon", scripts.screen("Title")?)
        .with_id("lua-dungeon")
        .with_service(scripts);
    Ok(app.with_size(vec2(200.0, 200.0)).with_scaling(Scaling::Expand).with_window_size(960, 600))
}

fn main() -> footlight::Result<()> {
    app()?.run_with(Flags::from_args())
}

#[cfg(test)]
mod tests;
