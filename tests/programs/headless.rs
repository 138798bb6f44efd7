//! The flags, on the demo and the examples.

use std::path::PathBuf;

use footlight::{Image, Tolerance};

use crate::support::*;

#[test]
fn help_lists_every_flag_and_a_bad_flag_fails() {
    let help = succeed(without_display(DEMO).arg("--help"));
    for flag in [
        "--headless",
        "--frames N",
        "--screenshot FILE",
        "--size WxH",
        "--seed N",
        "--backend gl|cpu",
    ] {
        assert!(help.contains(flag), "{help}");
    }
    let refused = without_display(DEMO).arg("--sead=1").output().unwrap();
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).starts_with("--sead: there is no such flag"));
}

#[test]
fn a_headless_run_follows_its_size_seed_and_frames() {
    let run = |flags: &str| {
        screenshot(without_display(DEMO), &format!("--headless --size 480x300 {flags}"))
    };
    let first = run("--seed 5 --frames 90");
    assert_eq!((first.width(), first.height()), (480, 300));
    assert!(first.pixels() == run("--seed 5 --frames 90").pixels());
    assert!(first.pixels() != run("--seed 6 --frames 90").pixels());
    assert!(first.pixels() != run("--seed 5 --frames 80").pixels());
}

#[test]
fn a_screenshot_that_cannot_be_written_fails_by_name() {
    let output = without_display(DEMO)
        .args(["--headless", "--screenshot", "Cargo.toml/shot.png"])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("Cargo.toml/shot.png: cannot write it")
    );
}

#[test]
fn a_screenshot_never_replaces_the_replay_and_one_that_drifts_fails_after_it() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| {
        let mut command = without_display(DEMO);
        command.current_dir(folder.path()).arg("--headless").args(flags.split(' '));
        command
    };
    fail_with(&mut run("--record q --screenshot q"), "q: that would overwrite");
    let recorded = std::fs::read_to_string(folder.path().join("q")).unwrap();
    fail_with(&mut run("--replay q --screenshot ./q"), "q: that would overwrite");
    succeed(&mut run("--replay q --screenshot same.png"));

    std::fs::write(folder.path().join("q"), recorded.replace(r#""seed":0"#, r#""seed":1"#))
        .unwrap();
    fail_with(&mut run("--replay q --screenshot other.png"), "q: the replay has drifted: frame 1,");
    assert!(folder.path().join("other.png").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_demo_plays_itself() {
    let folder = tempfile::tempdir().unwrap();
    let report = succeed(without_display(DEMO).env("TMPDIR", folder.path()));
    assert!(report.contains("no display"), "{report}");
    let pictures: Vec<_> =
        report.lines().filter(|line| line.ends_with(".png")).map(Image::load).collect();
    assert!(pictures.len() == 9 && pictures.iter().all(Result::is_ok), "{report}");
}

fn built_examples() -> Vec<PathBuf> {
    let examples = build_programs(&["--examples"]);
    let folders = ["framework/examples", "framework/lua/examples", "framework/editor/examples"];
    let counts = folders.map(|folder| std::fs::read_dir(folder).unwrap().count());
    assert_eq!(examples.len(), counts.iter().sum::<usize>());
    examples
}

#[test]
#[ignore = "needs surfaceless EGL, and builds the examples"]
fn gl_draws_every_example_as_the_cpu_does() {
    for example in built_examples() {
        for size in ["960x540", "1333x801"] {
            let [gl, cpu] = ["gl", "cpu"].map(|backend| {
                screenshot(
                    without_display(&example),
                    &format!("--headless --frames 40 --size {size} --backend {backend}"),
                )
            });
            let background = cpu.pixel(cpu.width() / 2, cpu.height() - 40).unwrap().to_bytes();
            let drawn = cpu
                .pixels()
                .iter()
                .filter(|&&pixel| pixel != background && pixel != [0, 0, 0, 255]);
            assert!(drawn.count() > 2_000, "{example:?} is blank");
            Tolerance::BACKENDS
                .compare(&cpu, &gl)
                .unwrap_or_else(|error| panic!("{example:?} at {size}: {error}"));
        }
    }
}
