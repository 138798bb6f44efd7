//! What a script cannot do, and what it cannot do for ever.

use crate::support::*;

const STEPS: &str = "it has run for 10 million steps without a break; is there an endless loop?";
const MEMORY: &str = "the scripts need more than their 64 MiB of memory";

/// Each body must fail, in one game whose other scripts go on.
fn assert_stopped(cause: &str, bodies: &[&str]) {
    let classes = bodies.iter().enumerate().map(|(number, body)| {
        format!("class('Bad{number}', 'Sprite').on_attach = function(self) {body} end\n")
    });
    let go_on = "local count = 0 function go() note(#('a'):rep(1e6)) count = count + 1 scene.spawn('Bad' .. count - 1) end";
    let mut game = game(&[("a.lua", &String::from_iter(classes)), ("go.lua", go_on)]);
    for (line, body) in (1..).zip(bodies) {
        let error = game.expect_failure(|game| assert_eq!(go(game), ["1000000"])).to_string();
        assert!(
            error.starts_with(&format!("a.lua:{line}: "))
                && error.lines().next().unwrap().contains(cause),
            "{body}: {error}"
        );
        game.advance(0.1);
    }
}

#[test]
fn an_endless_loop_is_cut_off() {
    assert_stopped(
        STEPS,
        &[
            "while true do end",
            "repeat until false",
            "::again:: goto again",
            "local function f() return f() end f()",
        ],
    );
}

#[test]
fn no_pcall_coroutine_or_metamethod_shields_one() {
    assert_stopped(
        STEPS,
        &[
            "while true do pcall(function() while true do end end) end",
            "xpcall(function() while true do end end, function() while true do end end)",
            "self:start(function() while true do pcall(function() while true do end end) end end)",
            "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
            "local _ = setmetatable({}, { __index = function() while true do end end }).a",
            "local _ <close> = setmetatable({}, { __close = function() while true do end end })",
        ],
    );
}

#[test]
fn nor_does_the_library() {
    assert_stopped(
        STEPS,
        &[
            "('a'):rep(40):match(('a*'):rep(20) .. 'b')",
            "('a'):rep(3e6):find(('a'):rep(1e6) .. 'b', 1, true)",
            "(''):rep(1 << 60)",
            "table.move({}, 1, 1 << 60, 1)",
            "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)",
            "while true do scene.all('Sprite') end",
            "local big = ('a'):rep(1e6) while true do local _ = big .. 'b' end",
        ],
    );
}

#[test]
fn runaway_memory_is_cut_off_and_freed() {
    assert_stopped(
        MEMORY,
        &[
            "local text = 'a' while true do text = text .. text end",
            "local text = 'a' while true do pcall(function() text = text .. text end) end",
            "self._all = {} while true do self._all[#self._all + 1] = ('a'):rep(1e4) .. #self._all end",
            "local _ = ('a'):rep(1e9)",
            "local big = ('a'):rep(1e6) big:gsub('.', big)",
            "local big = ('a'):rep(1e6) big:gsub('.', function() return big end)",
            "local big, all = ('a'):rep(1e6), {} for place = 1, 1e5 do all[place] = big end table.concat(all)",
            "string.pack('c2000000000', '')",
            "hoard = {} while true do hoard[#hoard + 1] = ('a'):rep(1e4) .. #hoard end",
        ],
    );
}

#[test]
fn deep_recursion_is_cut_off_within_a_small_stack() {
    let recurse = || {
        assert_stopped(
            "stack overflow",
            &[
                "local function f() return 1 + f() end f()",
                "local _ = setmetatable({}, { __index = function(t, key) return t[key] + 1 end }).a",
                "local function f() assert(pcall(f)) end f()",
                "local function f() coroutine.wrap(f)() end f()",
                "local function f() ('a'):gsub('.', f) end f()",
                "local function f() self:start(f) end f()",
            ],
        );
    };
    // That of a page, and of a thread on Android.
    std::thread::Builder::new().stack_size(1 << 20).spawn(recurse).unwrap().join().unwrap();
}

#[test]
fn a_table_that_is_too_deep_or_too_large_stays_in_lua() {
    assert_stopped(
        "cannot leave Lua",
        &[
            "local t = {} t.t = t self:send('a', t)",
            "local t = {} for _ = 1, 30 do t = { t, t } end self:send('a', t)",
        ],
    );
}

#[test]
fn a_crowd_that_loops_holds_the_game_up_once() {
    let source = "tries = 0 class('Bad', 'Sprite').update = function() tries = tries + 1 while true do end end
        function go() note(tries) for _ = 1, 100 do scene.spawn('Bad') end end";
    let mut game = game(&[("a.lua", source)]);
    go(&mut game);
    game.expect_failure(|game| game.advance(0.1));
    assert_eq!(go(&mut game), ["1"]);
}

#[test]
fn hooks_and_screens_that_make_each_other_are_cut_off() {
    let source = "class('Weed', 'Sprite').on_attach = function(self) scene.spawn('Weed') self:remove() end function go() scene.spawn('Weed') end";
    assert!(failure(&mut game(&[("a.lua", source)])).contains("at most 40000 things in a frame"));
    let source = "class('Hall', 'Screen').on_enter = function() screens.replace('Hall') end function go() screens.push('Hall') end";
    assert!(failure(&mut game(&[("a.lua", source)])).contains("at most 100 times in a frame"));
}

#[test]
fn nothing_reaches_the_machine_or_loads_code() {
    let absent = "note(io, os, debug, package, load, loadstring, dofile, loadfile, string.dump, collectgarbage, getmetatable(self), getmetatable(vec2(0, 0)))";
    assert_eq!(notes_of(absent), ["nil ".repeat(10) + "object vec2"]);
    for name in ["io", "../a", "/etc/passwd", "..\\\\a", "C:/a"] {
        assert!(error_of(&format!("require '{name}'")).contains("there is no script"), "{name}");
    }
    for (source, cause) in [
        ("\x1bLuaT", "attempt to load a binary chunk"),
        ("__footlight_fuel = 1e99", "a name cannot begin with"),
    ] {
        let error =
            footlight_lua::Scripts::load(footlight::Factory::new(assets(&[("a.lua", source)])))
                .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_slow_leak_is_reported_and_stops_no_bystander() {
    let source = "hoard = {} class('Leak', 'Sprite').update = function() hoard[#hoard + 1] = ('a'):rep(1e6) end
        function Main:update() for _ = 1, 3 do local _ = ('b'):rep(1e6) end end
        function go() note('alive') scene.spawn('Leak') end";
    let mut game = game(&[("a.lua", source)]);
    go(&mut game);
    let error = game.expect_failure(|game| game.advance(1.6)).to_string();
    assert_eq!(error, format!("Lua: {MEMORY}; does a table keep growing?"));
    assert_eq!(go(&mut game), ["alive"]);
}
