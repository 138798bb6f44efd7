//! Objects for [Footlight](footlight) that are written in Lua.
//!
//! Each `.lua` file among a game's assets can define a class: an entity, a component, an animation handler, a drone or a screen.
//! [`Scripts`] loads them, and makes each a kind that prefabs and Tiled maps can name. The interpreter is pure Rust, so a game
//! still builds for Android and the web with nothing else. The manual's page on Lua describes the language's side.
//!
//! ```
//! use footlight::{Assets, Factory, prelude::*};
//! use footlight_lua::{Scripted, Scripts};
//!
//! let coin = r#"
//!     local Coin = class("Coin", "TextSprite")
//!     Coin.params = { text = "$", worth = 5 }
//!
//!     function Coin:on_touch(touch)
//!       if touch.is_tap then
//!         game.add_gold(self.worth)
//!         self:remove()
//!       end
//!     end
//! "#;
//! // A game passes `res::all()`.
//! let assets = Assets::from_files([("coin.lua", coin), ("ingot.ron", "Coin(worth: 50)")]);
//! let scripts = Scripts::load(Factory::new(assets))?.with_function("add_gold", |gold: u32, cx| *cx.shared_mut::<u32>() += gold);
//!
//! let ingot = scripts.factory().load("ingot.ron")?;
//! let app = App::new("Mint", move |cx: &mut Context| _ = cx.spawn(&ingot, cx.root(), vec2(80.0, 60.0)));
//! let mut game = Harness::new(app.with_shared(0_u32).with_service(scripts));
//! assert_eq!(game.scene().count::<Scripted>(), 1);
//!
//! game.tap(vec2(80.0, 60.0));
//! assert_eq!(game.with_context(|cx| *cx.shared::<u32>()), 50);
//! # Ok::<(), footlight::Error>(())
//! ```

#[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
mod annotations;
mod api;
mod class;
mod convert;
mod declaration;
mod events;
mod handles;
mod hit_shape;
mod loader;
mod lookahead;
mod object;
mod roles;
mod roster;
mod runtime;
mod scripts;
mod shorthand;
mod site;
mod spelling;
mod tasks;
mod vm;

pub use roles::Scripted;
pub use scripts::Scripts;

/// Compiles and runs the code in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/lua-and-rust.md")]
struct Manual;
