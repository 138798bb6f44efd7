//! Finds syntax errors in scripts, with the parser that will run them.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

use crate::scan::Entry;

pub fn check_all(package: &Path, entries: &[Entry]) -> Result<(), String> {
    entries.iter().try_for_each(|Entry { path, children, .. }| match children {
        Some(children) => check_all(package, children),
        None if path.to_ascii_lowercase().ends_with(".lua") => check(
            path,
            &std::fs::read(package.join(path))
                .map_err(|cause| format!("{path}: cannot read it: {cause}"))?,
        ),
        None => Ok(()),
    })
}

fn check(path: &str, bytes: &[u8]) -> Result<(), String> {
    let (source, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        return Err(format!("{path}: the text is not UTF-8; save it as that"));
    }
    let mut lua = omnilua::LuaRuntime::new().map_err(|cause| cause.to_string())?.into_state();
    // Some of the parser's messages have no line, so it is handed one at a time and they are counted.
    let mut lines = Vec::from_iter(source.split_inclusive('\n').map(Vec::from)).into_iter();
    let lines_read = Rc::new(Cell::new(0));
    let count = Rc::clone(&lines_read);
    // With no name of its own, the parser's message begins with `:line:`.
    let status = lua_vm::api::load(
        &mut lua,
        Box::new(move |_| Ok(lines.next().inspect(|_| count.update(|read| read + 1)))),
        Some(b"="),
        Some(b"t"),
    );
    if status.map_err(|cause| cause.message_lossy())? as i32 == 0 {
        return Ok(());
    }
    let message = lua_vm::state::LuaError::Syntax(lua.pop()).message_lossy();
    Err(if message.starts_with(':') {
        format!("{path}{message}")
    } else {
        format!("{path}:{}: {message}", lines_read.get())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_has_its_file_and_line_however_the_file_was_saved() {
        let text = "\u{feff}local a = 1\r\n\r\nif a then\r\n  a = = 2\r\nend\r\n";
        for bytes in
            [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
        {
            assert_eq!(
                check("assets/a.lua", &bytes).unwrap_err(),
                "assets/a.lua:4: unexpected symbol near '='"
            );
        }
        assert_eq!(check("assets/a.lua", text.replace("= =", "=").as_bytes()), Ok(()));
        assert!(
            check("assets/a.lua", b"\x1bLuaT\0")
                .unwrap_err()
                .starts_with("assets/a.lua:1: attempt to load a binary chunk")
        );
    }

    #[test]
    fn an_error_has_its_line_where_the_parser_gives_none() {
        let error = check("a.lua", b"\nfor i 1, 2 do end\n\nreturn 1\n").unwrap_err();
        assert_eq!(error, "a.lua:2: '=' or 'in' expected");
    }
}
