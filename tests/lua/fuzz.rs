//! Every function, field and kind, with values of the wrong type and handles that are stale. Errors are welcome, and a panic is not.

use footlight::Factory;
use footlight::prelude::*;

use crate::support::*;

const FUZZER: &str = r##"
    local function pick(list) return list[math.random(#list)] end
    local things, values, fields, kinds, calls = {}, {}, {}, {}, {}
    local plain = table.pack(
      nil, true, false, 0, 1, -1, 2, 0.5, -0.5, 7, 300, 1e30, -1e30, 1 / 0, -1 / 0, 0 / 0, math.maxinteger, math.mininteger,
      "", "a", "\xff", "ui", "ui.confirm", "#ff0000", "Center", "QuadOut", "Damage", "Kill", "Main", "a.ron", "a.lua", "Health.max", "Delay[1]", "a.b.c",
      vec2(0, 0), vec2(3, 4), vec2(-5, 1e30), vec2(0 / 0, 1), vec2(1 / 0, 0), {}, { 1, 2 }, { 0, 0, 9, 9 }, { vec2(0, 0), vec2(5, 5) }, { "Space" },
      { Circle = { radius = 3 } }, { Circle = { radius = -1 } }, { Rect = { 0, 0, 0 / 0, 1 } }, { Polygon = {} }, { Point = { 1, 1 } }, { amount = 1 },
      { { Wait = 0 } }, { { Forever = { { Wait = 0.01 } } } }, print, coroutine.create(print))

    local function value(depth)
      local roll = math.random(12)
      if roll <= 2 then return pick(things) end
      if roll == 3 then return pick(kinds).name end
      if roll == 4 and not depth then return { [pick(fields)] = value(1), [pick(fields)] = value(1) } end
      return plain[math.random(plain.n)]
    end

    -- Most random calls fail at once, so this tries until a kind takes its fields.
    local function make()
      local kind = pick(kinds)
      for _ = 1, 30 do
        local given = {}
        for _, name in ipairs(kind.required) do given[name] = value() end
        if #kind.fields > 0 and math.random(2) == 1 then given[pick(kind.fields)] = value() end
        local owner = pick(things)
        local is_made, thing = pcall(function()
          if kind.is_entity then return scene.spawn(kind.name, given, math.random(3) == 1 and owner or nil) end
          return owner:attach(kind.name, given)
        end)
        if is_made then
          things[math.random(3, math.min(#things + 1, 40))] = thing
          for _ = 1, 10 do pcall(function() thing[pick(kind.fields)] = value() end) end
          made[kind.name] = true
          return
        end
      end
    end

    local function act()
      local roll, thing = math.random(10), pick(things)
      if roll == 1 then make()
      elseif roll == 2 then local _ = thing[pick(fields)], tostring(thing), thing[pick(kinds).name], thing[value()]
      elseif roll <= 4 then thing[pick(fields)] = value()
      elseif roll <= 7 then thing[pick(METHODS)](thing, value(), value(), value())
      else pick(calls)(value(), value(), value(), value()) end
    end

    local function hook(self)
      if budget > 0 then
        budget, things[math.random(3, math.min(#things + 1, 40))] = budget - 1, self
        pcall(act)
      end
    end
    for name, base in pairs { Thing = "MovingText", Part = "Component", Handler = "AnimationHandler", Mind = "Drone" } do
      local class = class(name, base)
      class.params = { anything = field {}, text = "a" }
      for _, name in ipairs { "on_attach", "on_detach", "update", "fixed_update", "advance", "on_signal", "on_collision", "on_damage", "on_touch" } do
        class[name] = function(self, argument)
          hook(self)
          pcall(class.super[name], value(), argument)
          if name == "on_attach" and budget > 0 then pcall(self.start, self, function() wait(pick { 0.02, "a" }) hook(self) end) end
        end
      end
    end

    function Main:on_enter()
      things, kinds, made, budget = { scene.root(), scene.hud(), self }, game.kinds(), {}, 0
      for _, kind in ipairs(kinds) do table.move(kind.fields, 1, #kind.fields, #fields + 1, fields) end
      for _, module in ipairs { scene, input, saves, sound, { vec2, tr, field, class, require, wait, math.random, game.note, screens.fade } } do
        for _, call in pairs(module) do calls[#calls + 1] = call end
      end
    end
    function Main:update()
      budget = 60
      for _ = 1, 5 do make() end
      for _ = 1, 100 do pcall(act) end
    end
    function go() for name in pairs(made) do note(name) end end
"##;

#[derive(serde::Serialize)]
struct KindSummary {
    name: String,
    is_entity: bool,
    fields: Vec<String>,
    required: Vec<String>,
}

fn summaries(factory: &Factory) -> Vec<KindSummary> {
    let summaries = factory.kinds().map(|kind| {
        let names = |is_wanted: fn(&&footlight::Field) -> bool| {
            kind.fields().filter(is_wanted).map(|field| field.name().into()).collect()
        };
        let required = names(|field| !field.is_state() && field.default_value().is_none());
        KindSummary {
            name: kind.name().into(),
            is_entity: kind.is_entity(),
            fields: names(|_| true),
            required,
        }
    });
    summaries.collect()
}

#[test]
fn no_call_panics() {
    let meta = include_str!("../../framework/lua/src/lua/meta.lua");
    let methods = meta.lines().filter_map(|line| {
        Some(format!("'{}', ", line.strip_prefix("function Entity:")?.split_once('(')?.0))
    });
    let source = format!("METHODS = {{ 'start', 'stop', {} }}{FUZZER}", String::from_iter(methods));
    let seeds = std::env::var("FOOTLIGHT_FUZZ_SEEDS").map_or(4, |count| count.parse().unwrap());
    let mut made = std::collections::BTreeSet::new();
    for seed in 0..seeds {
        let scripts = load(Factory::new(assets(&[
            ("a.lua", &source),
            ("a.ron", "Thing(components: [Part(), Mind()])"),
        ])));
        let factory = scripts.factory().clone();
        let scripts = scripts.with_function("kinds", move |(), _| summaries(&factory));
        // A stage goes on from a failure, where a `Harness` would panic.
        let mut stage = footlight::Stage::from(app(&scripts).with_seed(seed));
        for frame in 0..40_u8 {
            let phase =
                [TouchPhase::Down, TouchPhase::Move, TouchPhase::Up][usize::from(frame % 3)];
            stage.send(footlight::StageEvent::Touch {
                pointer: footlight::PointerId::Finger(0),
                phase,
                pixel: Vec2::splat(f32::from(frame % 5)),
            });
            stage.advance(1.0 / 30.0);
            stage.draw();
        }
        stage.with_context(|cx| cx.broadcast(Signal::new("go")));
        made.extend(stage.with_context(take_notes).unwrap());
    }
    // The fuzzer gets past the checks of most kinds.
    assert!(
        summaries(&Factory::new(assets(&[])))
            .iter()
            .filter(|kind| made.contains(&kind.name))
            .count()
            > 30,
        "{made:?}"
    );
}
