//! Assets that stay outside the program.

use std::fs::{self, File};

use crate::support::*;

/// Draws one picture, and prints its peak memory in KiB.
const GAME: &str = r#"
use footlight::prelude::*;

footlight::assets!();

fn main() -> footlight::Result<()> {
    App::new("Gallery", |cx: &mut Context| _ = cx.add(ImageSprite::new(res::STAR_PNG))).run_with(Flags::from_args())?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    print!("{}", status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap());
    Ok(())
}"#;

#[test]
#[ignore = "builds the tool and a scratch package"]
fn a_hundred_times_the_art_adds_next_to_nothing_to_the_program_or_its_memory() {
    let (_parent, game) = new_package("Gallery", HOST_FEATURES);
    fs::write(game.join("src/main.rs"), GAME).unwrap();
    fs::write(
        game.join("build.rs"),
        r#"fn main() { footlight_build::embed_assets_except(&[""]) }"#,
    )
    .unwrap();
    let [small, large] = [3, 300].map(|megabytes| {
        for number in 0..megabytes {
            File::create(game.join(format!("assets/art_{number}.png")))
                .unwrap()
                .set_len(1_000_000)
                .unwrap();
        }
        let memory =
            succeed(scratch_cargo(&game).args(["run", "--", "--headless", "--frames", "1"]));
        [
            fs::metadata(host_builds().join("debug/gallery")).unwrap().len(),
            1_024 * memory.parse::<u64>().unwrap(),
        ]
    });
    println!("bytes of program and of memory: {small:?} and {large:?}");
    assert!(large[0] < small[0] + 200_000 && large[1] < small[1] + 2_000_000);
}
