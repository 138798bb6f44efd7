//! `--install` and `--run`, against a script that stands for adb.

use std::process::Command;
use std::{env, fs};

use crate::support::*;

const ADB: &str = r#"
echo "$*" >> calls
case "$*" in
    install*) [ -z "$REFUSAL" ] || { echo "adb: failed to install: Failure [$REFUSAL]" >&2; exit 1; } ;;
    "shell date"*) echo 1700000000.000 ;;
    "shell pidof"*) [ -z "$CRASHES" ] && echo 4242 ;;
    logcat*) echo "I footlight: ${LAST_WORDS:-from the phone}" ;;
esac"#;

#[test]
#[ignore = "needs the x86_64 Android target"]
fn a_game_is_installed_launched_and_watched() {
    let (parent, game) = cross_package("Launched");
    write_script(&parent.path().join("bin/adb"), ADB);
    let apk = |flag: &str| -> Command {
        let mut command = x86_apk(&game);
        let path = format!("{}/bin:{}", parent.path().display(), env::var("PATH").unwrap());
        command.args(["--out", "game.apk", flag]).env("PATH", path);
        command
    };

    let said = succeed(&mut apk("--run"));
    assert!(said.contains("is still running") && said.ends_with("from the phone\n"), "{said}");
    let calls = fs::read_to_string(game.join("calls")).unwrap();
    let expected = [
        &format!("install -r {}/game.apk", game.display()),
        "shell date +%s.000",
        "shell am start -S -W -n com.example.launched/org.footlight.GameActivity",
        "shell pidof com.example.launched",
        "logcat -T 1700000000.000 -d -s footlight",
        "logcat -T 1700000000.000 footlight:V System.err:W AndroidRuntime:E libc:F DEBUG:F *:S",
    ];
    assert_eq!(Vec::from_iter(calls.lines()), expected);

    let said = fail_with(apk("--run").env("CRASHES", "yes"), "com.example.launched stopped within");
    assert!(said.contains("from the phone"));
    // Android keeps the process of a game whose `main` has returned.
    fail_with(apk("--run").env("LAST_WORDS", "the game has ended with status 1"), "stopped within");
    let refusal = ("REFUSAL", "INSTALL_FAILED_UPDATE_INCOMPATIBLE");
    fail_with(apk("--install").envs([refusal]), "`adb uninstall com.example.launched` removes it");
}
