//! A game's own types from RON, JSON and CSV files.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::time::Instant;

use footlight::prelude::*;
use footlight::{Assets, ErrorKind, Loading, Result, Table};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::mutator::survives_damage;
use crate::support::*;

footlight::assets!();

#[derive(Clone, Debug, Deserialize, PartialEq)]
struct Tower {
    name: String,
    cost: u32,
    range: f32,
    #[serde(default)]
    hits_air: bool,
    element: Option<Element>,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
enum Element {
    Fire,
    BlackIce,
    Poison { seconds: f32 },
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
struct One<T> {
    value: T,
}

const RON: &str = r#"[
    Tower(name: "Arrow", cost: 50, range: 3.5, hits_air: true), // The first that is built.
    (name: "Café", cost: 1200, range: 2, element: BlackIce),
]"#;
const JSON: &str = r#"[
    {"name": "Arrow", "cost": 50, "range": 3.5, "hits_air": true, "element": null},
    {"name": "Caf\u00e9", "cost": 1200, "range": 2, "element": "BlackIce"}
]"#;
const CSV: &str = "name,cost,range,hits_air,element\nArrow,50,3.5,true,\nCafé,1200,2,,BlackIce\n";

fn towers() -> Vec<Tower> {
    let element = Some(Element::BlackIce);
    vec![
        Tower { name: "Arrow".into(), cost: 50, range: 3.5, hits_air: true, element: None },
        Tower { name: "Café".into(), cost: 1200, range: 2.0, hits_air: false, element },
    ]
}

trait Data: DeserializeOwned + Clone + Debug + Send + Sync + 'static {}
impl<T: DeserializeOwned + Clone + Debug + Send + Sync + 'static> Data for T {}

fn read<T: Data>(name: &str, file: impl Into<Vec<u8>>) -> Result<T> {
    let icon = png(&plain_image(3, 2, RED));
    let assets = Assets::from_files([(name, file.into()), ("art/icon.png", icon)]);
    assets.load::<Table<T>>(name).map(|table| T::clone(&table))
}

/// The cells of one column, in a file with this delimiter.
fn column<T: Data>(delimiter: char, cells: &[&str]) -> Result<Vec<T>> {
    let rows = cells.iter().map(|cell| format!("\"{}\"{delimiter}x\n", cell.replace('"', "\"\"")));
    let rows: Vec<One<T>> =
        read("a.csv", format!("value{delimiter}notes\n{}", String::from_iter(rows)))?;
    Ok(rows.into_iter().map(|row| row.value).collect())
}

#[test]
fn every_format_gives_the_same_value_in_any_encoding_and_with_any_line_ending() {
    for (name, text) in [("a.ron", RON), ("a.json", JSON), ("A.CSV", CSV)] {
        for ending in ["\n", "\r\n", "\r"] {
            let text = text.replace('\n', ending);
            let marked = format!("\u{feff}{text}");
            let [little, big] = [u16::to_le_bytes, u16::to_be_bytes]
                .map(|order| Vec::from_iter(marked.encode_utf16().flat_map(order)));
            for file in [text.into_bytes(), marked.into_bytes(), little, big] {
                assert_eq!(read(name, file), Ok(towers()), "{name}");
            }
        }
    }
    assert_fails(read::<Vec<Tower>>("a.csv", b"name\nCaf\xe9"), "a.csv:2: the text is not UTF-8");
    assert_fails(read::<Vec<Tower>>("a.xlsx", CSV), "a.xlsx: a table's name must end in .ron");
}

#[test]
fn a_spreadsheets_csv_reads_like_a_clean_one() {
    for file in [
        "name;cost;range;hits_air;element\nArrow;50;3,5;TRUE;\nCafé;1200;2;FALSE;BlackIce",
        "name\tcost\trange\thits_air\telement\nArrow\t50\t3,5\tTRUE\t\nCafé\t1200\t2\t\tBlackIce\n",
        "sep=;\nname;cost;range;hits_air;element\nArrow;50;3.5;1\nCafé;1.200;2,00;0;BlackIce\n",
        "\"sep=:\"\nname:cost:range:hits_air:element\nArrow:50:3.5:yes\nCafé:1200.0:2:no:BlackIce\n",
        " Name , COST,Range ,Hits Air,Element\nArrow, 50 ,3.5,True, \n Café, \"1,200\" ,2,,black ice\n",
        "\n,,,,,,,\n,name,cost,range,hits_air,element,,\n,Arrow,50,3.5,TRUE,,,\n,,,,,,,\n\n,Café,1200,2,,BlackIce,,\n,,,,,,,\n",
        "Towers, act 1;;;;\n;;;;\nelement;range;cost;name;hits_air\n;3,5;50;Arrow;TRUE\nBlackIce;2;1 200;Café;\n",
        "name,cost,range,DPS,hits_air,element\nArrow,50,3.5,9,TRUE\nCafé,1200,2,4,,BlackIce\n",
        "# Saved in May, by Ada\nname,cost,range,hits_air,element\nArrow,50,3.5,TRUE\nCafé,1200,2,,BlackIce\n",
        ",name,Notes,cost,range,# DPS,hits_air,element\n0,Arrow,\"too\nstrong?\",50,3.5,9,TRUE,\n,,later,,,,,\n1,Café,,1200,2,4,,BlackIce\n",
    ] {
        assert_eq!(read("a.csv", file), Ok(towers()), "{file}");
    }
    assert_eq!(read("a.csv", "name,cost,range\n"), Ok(Vec::<Tower>::new()));
}

#[test]
fn quoted_cells_are_those_that_pythons_csv_module_wrote() {
    let file = "value,notes\r\n\"a,b\",x\r\n\"say \"\"hi\"\"\",x\r\n\"two\nlines\",x\r\n,x\r\na;b,x\r\n\"\"\"\",x\r\n007,x\r\n";
    let rows: Vec<BTreeMap<String, String>> = read("a.csv", file).unwrap();
    let values = Vec::from_iter(rows.iter().map(|row| row.get("value").map_or("", String::as_str)));
    assert_eq!(values, ["a,b", "say \"hi\"", "two\nlines", "", "a;b", "\"", "007"]);
    assert_eq!(column::<String>(',', &[" kept ", "TRUE"]).unwrap(), [" kept ", "TRUE"]);
}

#[test]
fn an_empty_cell_is_the_default_or_else_an_empty_text_or_list() {
    fn ten() -> u8 {
        10
    }
    #[derive(Clone, Debug, Deserialize, PartialEq)]
    struct Row {
        #[serde(default = "ten")]
        level: u8,
        notes: String,
        tags: Vec<u8>,
        title: Option<String>,
    }
    let rows = read("a.csv", "level,notes,tags,title\n,a,[1],b\n1,,,\n");
    let first = Row { level: 10, notes: "a".into(), tags: vec![1], title: Some("b".into()) };
    assert_eq!(rows, Ok([first, Row { level: 1, notes: "".into(), tags: vec![], title: None }]));
}

#[test]
fn numbers_are_read_as_shown_and_one_that_could_be_two_is_refused() {
    let floats = column::<f64>;
    let shown =
        ["1,234.5", "1.234,5", "1\u{202f}234,5", "1'234.5", "1.2345E+03", "123450%", "+1234.5"];
    for (delimiter, cell) in [',', ';', '\t'].into_iter().flat_map(|d| shown.map(|cell| (d, cell)))
    {
        assert_eq!(floats(delimiter, &[cell]), Ok(vec![1234.5]), "{cell}");
    }
    assert_eq!(floats(',', &["1.125", "\u{2212}.5"]), Ok(vec![1.125, -0.5]));
    assert_eq!(floats(';', &["1,125", "12,5 %"]), Ok(vec![1.125, 0.125]));
    // The rest of the column settles it.
    assert_eq!(floats(',', &["1,125", "0,5"]), Ok(vec![1.125, 0.5]));
    assert_eq!(floats(',', &["1,125", "0.5"]), Ok(vec![1125.0, 0.5]));
    assert_eq!(floats(';', &["1.125", "0.5"]), Ok(vec![1.125, 0.5]));
    let doubt = "a.csv:3: `1.125` could be a fraction or thousands; write `1.1250` or `1125`";
    assert_fails(floats(';', &["2", "1.125"]), doubt);
    for cell in ["NaN", "inf", "1e999", "1,2,3", "12 34", "$5", "#DIV/0!", "--1", "+-1", "%"] {
        assert_fails(floats(',', &[cell]), "a.csv:2: expected a plain number");
    }
    assert_eq!(
        column(',', &["-1,234,567", "9007199254740993"]),
        Ok(vec![-1_234_567_i64, (1 << 53) + 1])
    );
    for cell in ["1.5", "1.000", "1.23457E+11", "50%"] {
        assert_fails(column::<u64>(',', &[cell]), "a.csv:2: expected a whole number");
    }
}

#[test]
fn footlights_own_types_are_written_as_in_a_prefab() {
    #[derive(Clone, Debug, Deserialize)]
    struct Look {
        icon: Image,
        tint: Color,
        muzzle: Option<Vec2>,
        area: Rect,
        shape: Shape,
        element: Element,
    }
    let ron = r##"#![enable(implicit_some)]
        [(icon: "art/icon.png", tint: "#ff0000", muzzle: Some((4, 8)), area: (1, 2, 3, 4),
        shape: Rect(0, 0, 2, 2), element: Poison(seconds: 2))]"##;
    let json = r##"[{"icon": "art/icon.png", "tint": "#ff0000", "muzzle": [4, 8], "area": [1, 2, 3, 4],
        "shape": {"Rect": [0, 0, 2, 2]}, "element": {"Poison": {"seconds": 2}}}]"##;
    let csv = "icon;tint;muzzle;area;shape;element
        art\\icon.png;#ff0000;(4, 8);(1, 2, 3, 4);Rect(0, 0, 2, 2);Poison(seconds: 2)";
    for (name, file) in [("data/a.ron", ron), ("data/a.json", json), ("data/a.csv", csv)] {
        let look = read::<Vec<Look>>(name, file).unwrap().remove(0);
        assert_eq!((look.icon.width(), look.tint, look.muzzle), (3, RED, Some(vec2(4.0, 8.0))));
        assert_eq!(look.area, Rect::new(1.0, 2.0, 3.0, 4.0));
        assert_eq!(look.shape.bounds().size(), vec2(2.0, 2.0));
        assert_eq!(look.element, Element::Poison { seconds: 2.0 });
    }
    let missing = "a.csv:2: art/ikon.png: there is no such asset; did you mean `art/icon.png`?";
    assert_fails(column::<Image>(',', &["art/ikon.png"]), missing);
}

#[test]
fn rows_can_be_found_by_their_first_cell() {
    let by_name =
        BTreeMap::from_iter(towers().into_iter().map(|tower| (tower.name.clone(), tower)));
    assert_eq!(read("a.csv", CSV), Ok(by_name));
    let levels = read::<BTreeMap<u8, One<u32>>>;
    assert_eq!(levels("a.csv", "Level,value\n2,300\n"), Ok([(2, One { value: 300 })].into()));
    let twice = "a.csv:3: `2` is given twice, first on line 2";
    assert_fails(levels("a.csv", "level,value\n2,3\n2,4"), twice);
    assert_fails(levels("a.csv", "level,value\n,3"), "a.csv:2: the first cell is empty");

    for corner in ["", "attack"] {
        let file = format!(",,\n{corner},wood,stone\nfire,2,0.5\nice,,1\n");
        let chart: BTreeMap<String, BTreeMap<String, f32>> = read("a.csv", file).unwrap();
        assert_eq!(
            format!("{chart:?}"),
            r#"{"fire": {"stone": 0.5, "wood": 2.0}, "ice": {"stone": 1.0}}"#
        );
    }
}

#[test]
fn rows_can_be_flattened_or_tagged() {
    #[derive(Clone, Debug, Deserialize, PartialEq)]
    struct Placed {
        #[serde(flatten)]
        tower: Tower,
        at: Vec2,
    }
    let file = "name;cost;range;hits_air;at\nArrow;50;3,5;TRUE;(1, 2)";
    let placed = Placed { tower: towers().remove(0), at: vec2(1.0, 2.0) };
    assert_eq!(read("a.csv", file), Ok(BTreeMap::from([("Arrow".to_owned(), placed)])));

    #[derive(Clone, Debug, Deserialize, PartialEq)]
    #[serde(tag = "kind")]
    enum Item {
        Potion { heals: u8 },
        Key { door: String, at: Vec2 },
    }
    let items = read("a.csv", "kind,heals,door,at\nPotion,5,,\nKey,,007,\"(1, 2)\"");
    assert_eq!(
        items,
        Ok([Item::Potion { heals: 5 }, Item::Key { door: "007".into(), at: vec2(1.0, 2.0) }])
    );
    let file = "[\n(kind: \"Potion\", heals: 5),\n(kind: \"Potion\", heals: 5,\nheels: 6)]";
    assert_fails(read::<Vec<Item>>("a.ron", file), "a.ron:4: there is no field `heels`");
}

#[test]
fn an_error_in_csv_names_the_line_and_the_column() {
    for (file, expected) in [
        ("name,cots,range\nA,1,1", "1: there is no field `cots`; did you mean `cost`?"),
        ("name,Hits Ari\n", "1: there is no field `Hits Ari`; did you mean `hits_air`?"),
        (
            "name,owner\n",
            "1: there is no field `owner`; the choices are cost, element, hits_air, range; start a column's name with #",
        ),
        ("name,cost,Cost\n", "1: the column `Cost` is given twice"),
        ("name,cost\nA,1", "2: the column `range` is missing"),
        ("name,cost,range\nA,1,1\n\nB,,1", "4: the cell is empty (in `cost`)"),
        (
            "sep=;\nname;Cost;range\n\"A\nB\";lots;1",
            "4: expected a whole number, not `lots` (in `Cost`)",
        ),
        ("name,cost,range\nA,-1,1", "2: expected a whole number from 0 to 4294967295, not `-1`"),
        ("name,cost,range\nA,1,1,5", "2: the row has more cells than the header"),
        (
            "name,cost,range\nA,1,1\n\"B,1,1\nC,1,1",
            "3: the quote that opens a cell here is never closed",
        ),
        ("name,cost,range\n\"A,1,1\n\"B\",1,1", "2: a cell goes on after its closing quote"),
        (
            "A,1,1\nname,cost,range\nB,1,1",
            "1: this row is above the names of the columns, on line 2",
        ),
        ("name,hits_air\nA,maybe", "2: expected TRUE or FALSE"),
        (
            "name,element\nA,Fier",
            "2: there is no choice `Fier`; did you mean `Fire`? (in `element`)",
        ),
        (
            "name,element\nA,Poison(secnds: 1)",
            "2: there is no field `secnds`; did you mean `seconds`?",
        ),
        (" \n,,\n", "1: it is empty"),
    ] {
        assert_fails(read::<Vec<Tower>>("a.csv", file), &format!("a.csv:{expected}"));
    }
    assert_fails(column::<Vec2>(',', &["4 8"]), "a.csv:2: expected values in brackets");
    assert_fails(column::<Vec2>(',', &["(4, NaN)"]), "a.csv:2: a number here is too large");
    assert_fails(
        read::<Tower>("a.csv", CSV),
        "a.csv: the file holds rows, so load it as a `Vec<Tower>`",
    );
    assert_fails(read::<Vec<Vec<u8>>>("a.csv", "1,2\n3,4"), "a.csv:2: a row's cells have names");
    assert_fails(read::<[Tower; 1]>("a.csv", CSV), "a.csv:3: there are too many rows");
}

#[test]
fn an_error_in_ron_or_json_names_the_line() {
    for (name, text) in [("a.ron", RON), ("a.json", JSON)] {
        for (old, new, line, expected) in [
            ("hits_air", "hits_ari", 2, "there is no field `hits_ari`; did you mean `hits_air`?"),
            ("1200", "\"lots\"", 3, "lots"),
            ("3.5", "1e39", 2, "number"),
            ("BlackIce", "BlakIce", 3, "`BlackIce`"),
            ("1200,", "1200", 3, "expected"),
            ("cost", "range", 2, "`range`"),
        ] {
            let message = read::<Vec<Tower>>(name, text.replace(old, new)).unwrap_err().to_string();
            let is_placed = message.starts_with(&format!("{name}:{line}: "));
            assert!(is_placed && message.contains(expected), "{message}");
        }
    }
    assert_fails(read::<One<u8>>("a.ron", "\nOne()"), "a.ron:2: the field `value` is missing");
    let extended = "#![enable(implicit_some)]\n(value: 1,\nvalu: 2)";
    assert_fails(read::<One<u8>>("a.ron", extended), "a.ron:3: there is no field `valu`");
    let noted = r#"{"$schema": "a.json", "_why": [1], "value": {"_kept": 1}}"#;
    assert_eq!(read("a.json", noted), Ok(One { value: BTreeMap::from([("_kept".to_owned(), 1)]) }));
}

#[test]
fn every_handle_follows_a_save_and_keeps_the_last_good_one() {
    let folder = tempfile::tempdir().unwrap();
    let (assets, mut game) = (Assets::from_folder(folder.path()), empty_game());
    // Each save has a length of its own, however coarse the file system's clock.
    let mut save = |text: &str| {
        fs::write(folder.path().join("a.csv"), text).unwrap();
        game.with_context(|cx| cx.reload_assets(&assets));
    };
    save("value\n1");
    let small: Table<Vec<One<u8>>> = assets.load("a.csv").unwrap();
    let large: Table<Vec<One<u32>>> = assets.load("a.csv").unwrap();
    let again: Table<Vec<One<u8>>> = assets.load("a.csv").unwrap();
    assert!(std::ptr::eq(&*small, &*again));
    for (text, expected) in
        [("value\n20", (20, 20)), ("value\n300", (20, 300)), ("", (20, 300)), ("value\n4", (4, 4))]
    {
        save(text);
        assert_eq!((small[0].value, large[0].value), expected);
    }
}

#[test]
fn an_id_gives_a_table_and_still_its_bytes() {
    let id = res::prefabs::LIZARD_RON;
    let lizard: Table<serde_json::Value> = id.load().unwrap();
    assert_eq!(lizard["image"], "lizard.png");
    assert!(std::ptr::eq(&*lizard, &*Table::from(id)));
    assert_panics("assets/prefabs/lizard.ron:3: ", || Table::<Vec<u8>>::from(id));
    assert_eq!(id.bytes(), fs::read(id.path()).unwrap());
}

#[test]
fn a_loading_screen_keeps_a_table() {
    let assets = Assets::from_files([("a.csv", CSV)]);
    struct Level;
    impl Screen for Level {
        fn on_enter(&mut self, _: &mut Context) {}
    }
    let loading = Loading::new(Level).with_path::<Table<Vec<Tower>>>(&assets, "a.csv");
    let mut game = Harness::new(App::new("Test", loading));
    game.advance(0.1);
    assert!(game.screen::<Level>().is_some());
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let wide = format!("value\n{}1", ",".repeat(16_384));
    let long = |mib: usize| " ".repeat((mib << 20) + 1);
    for (name, file) in [
        ("a.csv", long(32)),
        ("a.json", long(32)),
        ("a.ron", long(8)),
        ("a.csv", wide),
        ("a.ron", "[".repeat(10_000)),
    ] {
        assert_eq!(read::<Vec<One<u8>>>(name, file).unwrap_err().kind(), ErrorKind::TooLarge);
    }
    assert_fails(read::<serde_json::Value>("a.json", "[".repeat(10_000)), "a.json:1: ");
}

#[test]
fn time_grows_in_step_with_the_file() {
    for (name, start, row, end) in [
        ("a.csv", "name,cost,range\n", ",1,2\n", ""),
        ("a.ron", "[", "(name: \"A\", cost: 1, range: 2),\n", "]"),
        (
            "a.json",
            "[",
            "{\"name\": \"A\", \"cost\": 1, \"range\": 2},\n",
            "{\"name\": \"A\", \"cost\": 1, \"range\": 2}]",
        ),
    ] {
        let [short, long] = [1_000, 32_000].map(|count| {
            let file = [start, &row.repeat(count), end].concat();
            let time = |_| {
                let began = Instant::now();
                assert!(read::<Vec<Tower>>(name, &*file).unwrap().len() >= count);
                began.elapsed()
            };
            (0..3).map(time).min().unwrap()
        });
        // The square would be 1,024 times.
        assert!(long < 250 * short, "{name} took {short:?} and then {long:?}");
    }
}

#[test]
fn damaged_files_give_errors() {
    let csv =
        "sep=;\nTowers\nName;cost;range;element\n\"A \"\"b\"\"\";1.200;3,5%;Poison(seconds: 2)\n";
    for (name, file) in [("a.ron", RON), ("a.json", JSON), ("a.csv", CSV), ("a.csv", csv)] {
        survives_damage(name, file, 1_000, |name, file| {
            _ = read::<BTreeMap<String, serde_json::Value>>(name, file);
            read::<Vec<Tower>>(name, file).map(drop)
        });
    }
}
