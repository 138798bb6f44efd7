//! A designer's files.

use std::fs;

use footlight::Role;
use footlight::prelude::*;

use crate::designer::{Designer, MAP, files_in};

fn edited() -> Designer {
    let mut designer = Designer::new();
    designer.drag(vec2(104.0, 56.0), vec2(75.0, 131.0));
    designer
}

#[test]
fn a_save_writes_only_the_files_that_differ_and_leaves_nothing_beside_them() {
    let mut designer = Designer::new();
    let mut expected = files_in(&designer.folder());
    let written = |designer: &Designer| {
        fs::metadata(designer.folder().join(MAP)).unwrap().modified().unwrap()
    };
    let before = written(&designer);
    designer.control(Key::S);
    designer.drag(vec2(104.0, 56.0), vec2(75.0, 131.0));
    designer.drag(vec2(75.0, 131.0), vec2(104.0, 56.0));
    designer.control(Key::S);
    assert!(files_in(&designer.folder()) == expected && written(&designer) == before);

    designer.keys(&[Key::Down]);
    let map = designer.on_disk(MAP).replace(r#"x="104" y="56""#, r#"x="104" y="57""#);
    expected.insert(MAP.into(), map.into());
    designer.control(Key::S);
    assert!(files_in(&designer.folder()) == expected);

    // A step can be undone past a save.
    designer.control(Key::Z);
    designer.control(Key::S);
    assert!(designer.on_disk(MAP).contains(r#"x="104" y="56""#));
}

#[test]
fn a_files_encoding_line_ends_and_comments_stay() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let designer = Designer::new();
        let map = designer
            .on_disk(MAP)
            .replace(" <objectgroup", " <!-- 星 --><future a='1'/>\n <objectgroup")
            .replace('\n', "\r\n");
        let prefab = designer.on_disk("prefabs/lizard.ron").replace('\n', "\r\n");
        fs::write(designer.folder().join(MAP), encode(&map)).unwrap();
        fs::write(designer.folder().join("prefabs/lizard.ron"), encode(&prefab)).unwrap();

        let mut designer = designer.restart();
        designer.select("lizard");
        designer.press("Apply to the prefab: Wander.speed");
        designer.control(Key::S);
        let property = "   <properties>\r\n    <property name=\"Wander.speed\" type=\"float\" value=\"24\"/>\r\n   </properties>\r\n";
        let saved = files_in(&designer.folder());
        assert!(saved[MAP] == encode(&map.replace(property, "")), "{}", designer.draft(MAP));
        assert!(saved["prefabs/lizard.ron"] == encode(&prefab.replace("speed: 16", "speed: 24")));
    }
}

#[test]
fn a_file_that_has_changed_on_disk_is_overwritten_only_when_that_is_chosen() {
    for (button, stays_theirs) in
        [("Cancel", true), ("Discard mine", true), ("Overwrite with mine", false)]
    {
        let mut designer = edited();
        let (mine, theirs) =
            (designer.draft(MAP), designer.on_disk(MAP).replace("x=\"136\"", "x=\"140\""));
        fs::write(designer.folder().join(MAP), &theirs).unwrap();
        designer.game.advance(1.0);
        designer.control(Key::S);
        assert_eq!(designer.on_disk(MAP), theirs);
        designer.press(button);
        assert_eq!(&designer.on_disk(MAP), if stays_theirs { &theirs } else { &mine }, "{button}");
        assert_eq!(
            designer.position("second coin").x == 140.0,
            button == "Discard mine",
            "{button}"
        );
    }
}

#[test]
fn a_file_that_changes_again_while_that_is_being_asked_is_asked_about_again() {
    let mut designer = edited();
    let write = |designer: &Designer| {
        fs::write(designer.folder().join(MAP), designer.on_disk(MAP) + "\n").unwrap()
    };
    write(&designer);
    designer.control(Key::S);
    write(&designer);
    designer.press("Overwrite with mine");
    assert!(designer.on_disk(MAP).ends_with("\n\n\n"));
    designer.press("Overwrite with mine");
    assert!(designer.on_disk(MAP).contains("x=\"75\""));
}

#[cfg(unix)]
#[test]
fn a_save_that_would_leave_the_assets_folder_writes_none_of_its_files() {
    let mut designer = Designer::new();
    designer.select("lizard");
    designer.press("Apply to the prefab: Wander.speed");
    let (inside, outside) =
        (designer.folder().join("prefabs"), designer.home.path().join("elsewhere"));
    fs::rename(&inside, &outside).unwrap();
    std::os::unix::fs::symlink(&outside, &inside).unwrap();
    let before = files_in(designer.home.path());
    designer.control(Key::S);
    if designer.words().contains("Save anyway") {
        designer.press("Save anyway");
    }
    designer.assert_says("prefabs/lizard.ron: cannot save it: it leads out of the assets folder");
    assert!(files_in(designer.home.path()) == before);
}

#[cfg(unix)]
#[test]
fn a_save_replaces_a_file_whole_and_keeps_its_permissions() {
    use std::io::Read;
    use std::os::unix::fs::PermissionsExt;

    let mut designer = edited();
    let (path, old, mut seen) = (designer.folder().join(MAP), designer.on_disk(MAP), String::new());
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let mut reader = fs::File::open(&path).unwrap();
    designer.control(Key::S);
    reader.read_to_string(&mut seen).unwrap();
    assert!(seen == old && designer.on_disk(MAP) != old);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn closing_with_unsaved_edits_asks_even_when_the_editor_is_shut() {
    for (button, is_running, is_saved) in [
        ("Cancel", true, false),
        ("Discard and close", false, false),
        ("Save and close", false, true),
    ] {
        let mut designer = edited();
        designer.keys(&[Key::F4]);
        designer.game.close_window();
        designer.settle();
        designer.press(button);
        assert_eq!(
            (designer.game.is_running(), designer.on_disk(MAP).contains("x=\"75\"")),
            (is_running, is_saved),
            "{button}"
        );
        assert_eq!(designer.restart().words().contains("Bring them back"), is_running, "{button}");
    }
    let mut designer = Designer::new();
    designer.game.close_window();
    assert!(!designer.game.is_running());
}

#[test]
fn what_is_still_being_typed_is_saved_by_the_shortcut_and_on_closing() {
    let fields = [
        (Role::NumberField, "speed", "93", r#"value="93""#),
        (Role::TextField, "name", "Ada", r#"name="Ada""#),
    ];
    for ((role, field, text, saved), closes) in
        fields.into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let mut designer = Designer::new();
        designer.select("hero");
        designer.tap(role, field);
        designer.control(Key::A);
        designer.game.type_text(text);
        designer.settle();
        if closes {
            designer.game.close_window();
            designer.settle();
            designer.press("Save and close");
        } else {
            designer.control(Key::S);
        }
        assert!(designer.on_disk(MAP).contains(saved), "{field}, {closes}");
    }

    let mut designer = Designer::new();
    designer.tap(Role::TextField, "Search the palette");
    designer.game.close_window();
    designer.settle();
    assert!(!designer.game.is_running());
}

#[test]
fn a_crash_right_after_a_save_leaves_nothing_to_bring_back() {
    let mut twin = edited();
    twin.control(Key::S);
    let designer = edited();
    let original = designer.on_disk(MAP);
    fs::write(designer.folder().join(MAP), twin.on_disk(MAP)).unwrap();
    let designer = designer.restart();
    assert!(!designer.words().contains("Bring"));

    fs::write(designer.folder().join(MAP), original).unwrap();
    assert!(!designer.restart().words().contains("Bring"));
}

#[test]
fn unsaved_edits_survive_crashes_and_still_know_what_they_were_made_to() {
    let mut designer = edited().restart().restart();
    assert_eq!(designer.position("first coin"), vec2(104.0, 56.0));
    fs::write(designer.folder().join(MAP), designer.on_disk(MAP) + "\n").unwrap();
    designer.press("Bring them back");
    assert_eq!(designer.position("first coin"), vec2(75.0, 131.0));
    designer.control(Key::S);
    designer.press("Overwrite with mine");

    let designer = designer.restart();
    assert!(
        designer.position("first coin") == vec2(75.0, 131.0) && !designer.words().contains("Bring")
    );
}
