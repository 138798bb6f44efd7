//! What 10,000 scripted sprites that each move in `update` cost, beside the same calls on plain tables. Nothing is drawn.

use std::process::Command;

use cpu_time::ProcessTime;
use footlight::prelude::*;
use footlight::{Assets, Document, Factory};
use footlight_lua::{Scripted, Scripts};
use lua_vm::api;
use lua_vm::state::LuaState;

use crate::Outcome;
use crate::workload::median;

const COUNT: u16 = 10_000;
const ROUNDS: usize = 11;
const ROUND: usize = 30;
const FRAMES: usize = ROUNDS * ROUND;
const DT: f32 = 1.0 / 60.0;

const BY_NUMBERS: &str =
    "function Mover:update(dt) self.x = self.x + self.vx * dt self.y = self.y + self.vy * dt end";
const BY_VECTORS: &str =
    "function Mover:update(dt) self.position = self.position + vec2(self.vx, self.vy) * dt end";

/// The sum of all places is the check that each contestant did the same work.
struct Figures {
    milliseconds: f64,
    sum: f64,
}

fn plain_tables() -> String {
    format!(
        "local Mover = {{}} {BY_NUMBERS} update, movers = Mover.update, {{}}
        for n = 0, {COUNT} - 1 do movers[n + 1] = {{ x = n % 100 * 9.0, y = math.floor(n / 100) * 5.0, vx = n % 7 + 0.5, vy = n % 5 + 0.5 }} end
        function sum() local sum = 0 for _, mover in ipairs(movers) do sum = sum + mover.x + mover.y end return sum end"
    )
}

pub fn report() -> Outcome<()> {
    let (mut numbers, mut vectors, mut bare) =
        (scripted(BY_NUMBERS)?, scripted(BY_VECTORS)?, bare()?);
    let rounds = [(); ROUNDS].map(|()| {
        [
            timed(|| call_all(&mut bare)),
            timed(|| numbers.0.advance(DT)),
            timed(|| vectors.0.advance(DT)),
        ]
    });
    let result = |place: usize, sum| Figures {
        milliseconds: median(&mut rounds.map(|round| round[place])),
        sum,
    };
    let sum_of = |scene: &Scene| {
        let places = scene.all::<Scripted>().filter_map(|(_, mover)| mover.as_transformable());
        places.map(|place| f64::from(place.position().element_sum())).sum()
    };
    api::get_global(&mut bare, b"sum")?;
    bare.protected_call(0, 1, 0)?;
    let mut rows = vec![
        (
            "The bare interpreter, on plain tables",
            result(0, api::to_number_x(&bare, -1).unwrap_or_default()),
        ),
        ("Footlight, with `x` and `y`", result(1, sum_of(&numbers.0))),
        ("Footlight, with vectors", result(2, sum_of(&vectors.0))),
    ];
    rows.extend([
        ("LÖVE", love("on")?),
        ("LÖVE with no JIT compiler, as on iOS and the web", love("off")?),
    ]);

    println!("| {COUNT} movers | ms | Cost against the first |\n| --- | --- | --- |");
    for (name, Figures { milliseconds, sum }) in &rows {
        if (sum / rows[0].1.sum - 1.0).abs() > 1e-5 {
            return Err(format!(
                "{name} ended with its places at {sum}, and not {}",
                rows[0].1.sum
            )
            .into());
        }
        println!("| {name} | {milliseconds:.2} | {:.2} |", milliseconds / rows[0].1.milliseconds);
    }
    Ok(())
}

/// The mean of a round's frames, which takes in the collector's share.
fn timed(mut frame: impl FnMut()) -> f64 {
    let start = ProcessTime::now();
    (0..ROUND).for_each(|_| frame());
    start.elapsed().as_secs_f64() * 1e3 / ROUND as f64
}

fn scripted(update: &str) -> Outcome<(Scene, Scripts)> {
    let source = format!(
        "local Mover = class('Mover', 'ImageSprite') Mover.params = {{ vx = 0, vy = 0 }} {update}"
    );
    let scripts = Scripts::load(Factory::new(Assets::from_files([("mover.lua", source)])))?;
    let (mut scene, image) = (Scene::new(), Image::from_fn(8, 8, |_, _| Color::WHITE));
    let root = scene.root();
    for n in 0..COUNT {
        let mover = Document::new("Mover")
            .with("image", &image)
            .with("position", vec2(f32::from(n % 100) * 9.0, f32::from(n / 100) * 5.0));
        let mover = mover.with("vx", f64::from(n % 7) + 0.5).with("vy", f64::from(n % 5) + 0.5);
        scripts.factory().inspect(&mut scene, root)?.add(mover)?;
    }
    Ok((scene, scripts))
}

/// With no limits, and the function and the list on its stack.
fn bare() -> Outcome<LuaState> {
    let mut lua = omnilua::LuaRuntime::new()?;
    lua.exec(plain_tables().as_bytes(), b"bare")?;
    let mut state = lua.into_state();
    api::get_global(&mut state, b"update")?;
    api::get_global(&mut state, b"movers")?;
    Ok(state)
}

fn call_all(state: &mut LuaState) {
    for place in 1..=COUNT {
        api::push_value(state, 1);
        api::raw_get_i(state, 2, place.into());
        api::push_number(state, DT.into());
        state.protected_call(2, 0, 0).expect("it only adds");
    }
}

/// There the loop is Lua's too, and there is no scene to keep up.
fn love(jit: &str) -> Outcome<Figures> {
    let folder = tempfile::tempdir()?;
    let modules = "function love.conf(t) for name in pairs(t.modules) do t.modules[name] = name == 'event' end end";
    let main = format!(
        "jit.{jit}()
        {}
        local times = {{}}
        for frame = 1, {FRAMES} do
          local start, update, movers = os.clock(), update, movers
          for place = 1, #movers do update(movers[place], {DT}) end
          times[frame] = 1000 * (os.clock() - start)
        end
        table.sort(times)
        print(times[math.ceil(#times / 2)], sum())
        love.event.quit()",
        plain_tables()
    );
    std::fs::write(folder.path().join("conf.lua"), modules)?;
    std::fs::write(folder.path().join("main.lua"), main)?;
    let output = Command::new("love")
        .arg(folder.path())
        .output()
        .map_err(|cause| format!("cannot start `love`: {cause}"))?;
    let printed = String::from_utf8(output.stdout)?;
    let (milliseconds, sum) =
        printed.trim().split_once('\t').ok_or_else(|| format!("LÖVE said {printed:?}"))?;
    Ok(Figures { milliseconds: milliseconds.parse()?, sum: sum.parse()? })
}
