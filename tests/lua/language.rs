//! Counting steps and ordering keys must leave Lua as its manual describes it.

use footlight::{Assets, Factory};

use crate::support::*;

#[test]
fn words_in_strings_and_comments_are_left_alone() {
    let body = r#"
        note("do { end", 'function \' goto \\', [==[repeat ]] {]==], #"\z
           a") -- do {
        --[[ function (
        ]] note(select(2, pcall(error, "é", 0))) --[=[ ]] end ]=]
        error("line")"#;
    let mut game = game_of(body);
    let error = game.expect_failure(|game| {
        assert_eq!(go(game), [r"do { end function ' goto \ repeat ]] { 1", "é"])
    });
    assert!(error.to_string().starts_with("a.lua:6: line"), "{error}");
}

#[test]
fn tables_and_functions_parse_as_before_in_every_place() {
    let body = r#"
        local function count(list) return #list end
        local object = { inner = {} }
        function object.inner:curry(a) return function(b) return #a + #b end end
        local a = {}
        (note)(count{ 1, 2 }, object.inner:curry{ 1 }{ 2, 3 }, ({ count })[1]{}, #{ {}, {} }, not{})
        local b = function() return{ 4 }, 5 end
        (note)(b()[1], select(2, b()), (function(...) return select('#', ...) end)(nil, nil))
        for place = 1, 3 do
          if place == 2 then goto continue elseif{} then a[#a + 1] = place end
          local function unused() end
          ::continue::
        end
        repeat local done <const> = true until done
        do return note(table.concat(a, ",")) end"#;
    assert_eq!(notes_of(body), ["2 3 0 2 false", "4 5 2", "1,3"]);
}

#[test]
fn the_guarded_library_gives_what_luas_manual_says() {
    let body = r#"
        note(("hello world"):gsub("(%w+)", "%1 %1", 1))
        note(("$a $b"):gsub("%$(%w)", { a = 1, b = false }))
        note(("abc"):gsub("%w", function(letter) return letter:upper() .. "." end))
        note(("a.b"):find(".", 1, true), ("ab"):rep(2, "-"), ("%5.1f|%s|%%p|%q"):format(1.25, nil, "a"), #string.pack("i4", 1))
        local list = { 3, 1, 2 }
        table.sort(list) table.insert(list, 1, 0) table.insert(list, 9)
        note(table.remove(list), table.remove(list, 1), table.concat(list, "", 2), table.unpack(table.move(list, 1, 2, 3)))
        note(pcall(table.concat, { 1, {} }) == false, next({}), next({ 7 }))
        local seen, all = 0, { a = 1, b = 2, c = 3, 4 }
        for key in pairs(all) do all[key], seen = nil, seen + 1 end
        note(seen, next(all))
        for key, value in pairs(setmetatable({}, { __pairs = function() return ipairs { "own" } end })) do note(key, value) end"#;
    let expected = [
        "hello hello world 1",
        "1 $b 2",
        "A.B.C. 3",
        "2 ab-ab   1.2|nil|%p|\"a\" 4",
        "9 0 23 1 2 1 2",
        "true nil 1 7",
        "4 nil",
        "1 own",
    ];
    assert_eq!(notes_of(body), expected);
}

#[test]
fn require_runs_a_file_once_and_refuses_a_circle() {
    let main = "local a, b = require 'lib.count', require 'lib/count.lua' function go() note(a == b, runs, require 'lib') end";
    let mut game = game(&[
        ("a.lua", main),
        ("lib/count.lua", "runs = (runs or 0) + 1 return {}"),
        ("lib/init.lua", "return 5"),
    ]);
    assert_eq!(go(&mut game), ["true 1 5"]);

    let circle = assets(&[("a.lua", "require 'b'"), ("b.lua", "\nrequire 'a'")]);
    let error = footlight_lua::Scripts::load(Factory::new(circle)).unwrap_err().to_string();
    assert!(error.starts_with("b.lua:2: `a.lua` is required while it is being loaded"), "{error}");
}

#[test]
fn a_script_reads_alike_however_it_was_saved() {
    let text = "\u{feff}function go()\r\n  note(#[[é\r\nb]])\r  error('here')\r\nend";
    for bytes in
        [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_be_bytes).collect()]
    {
        let assets = Assets::from_files([("A.LUA", bytes), (PREAMBLE.0, PREAMBLE.1.into())]);
        let mut game = footlight::Harness::new(app(&load(Factory::new(assets))));
        let error = game.expect_failure(|game| assert_eq!(go(game), ["4"]));
        assert!(error.to_string().starts_with("A.LUA:4: here"), "{error}");
    }
}
