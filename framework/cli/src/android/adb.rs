//! Installs and launches a game on the connected phone.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fmt, thread};

use anyhow::{Context, Result, bail, ensure};

/// A game that cannot load or dies in its first frames has gone by then.
const TRIAL: Duration = Duration::from_secs(2);
/// The game's own lines, and those in which Android reports a crash.
const LOG_FILTER: [&str; 6] =
    ["footlight:V", "System.err:W", "AndroidRuntime:E", "libc:F", "DEBUG:F", "*:S"];

/// What the game logs when its `main` has returned, since Android keeps the process.
const ENDED: &str = "the game has ended with status";

pub struct Adb(PathBuf);

impl Adb {
    pub fn find() -> Result<Self> {
        let in_sdk = env::var_os("ANDROID_HOME").map(|sdk| Path::new(&sdk).join("platform-tools"));
        let search_path = env::var_os("PATH").unwrap_or_default();
        let folders = env::split_paths(&search_path).chain(in_sdk);
        let mut programs =
            folders.map(|folder| folder.join("adb").with_extension(env::consts::EXE_EXTENSION));
        let installer = match env::consts::OS {
            "macos" => "brew install --cask android-platform-tools",
            "windows" => "winget install Google.PlatformTools",
            _ => "sudo apt install adb",
        };
        programs
            .find(|path| path.is_file())
            .map(Self)
            .with_context(|| format!("adb is not installed; run `{installer}`"))
    }

    pub fn install(&self, apk: &Path, id: &str) -> Result<()> {
        // An absolute path cannot be taken for an option.
        let apk = std::path::absolute(apk)?;
        let Err(said) = self.ask([OsStr::new("install"), "-r".as_ref(), apk.as_ref()]) else {
            println!("Installed {id}");
            return Ok(());
        };
        let uninstall = format!("`adb uninstall {id}` removes it, with its saves");
        let remedies = [
            ("UPDATE_INCOMPATIBLE", format!("the phone's copy has another key; {uninstall}")),
            ("VERSION_DOWNGRADE", format!("the phone's copy is newer; {uninstall}")),
            (
                "NO_MATCHING_ABIS",
                "add the phone's processor to --abi; an emulator's is x86_64".into(),
            ),
            ("no devices", "connect a phone, and turn on its USB debugging".into()),
            ("more than one", "set ANDROID_SERIAL to one of `adb devices`".into()),
        ];
        match remedies.iter().find(|(sign, _)| said.to_string().contains(sign)) {
            Some((_, remedy)) => bail!("{said}\n{remedy}"),
            None => Err(said),
        }
    }

    /// Follows the log until the user stops it. The id has been checked, so the phone's shell
    /// finds nothing special in it.
    pub fn run(&self, id: &str) -> Result<()> {
        let since = self.ask(["shell", "date", "+%s.000"])?;
        let activity = format!("{id}/{}", super::ACTIVITY);
        self.ask(["shell", "am", "start", "-S", "-W", "-n", &activity])?;
        thread::sleep(TRIAL);
        let is_up = self.ask(["shell", "pidof", id]).is_ok_and(|process| !process.is_empty())
            && !self.ask(["logcat", "-T", &since, "-d", "-s", "footlight"])?.contains(ENDED);

        let mut logcat = Command::new(&self.0);
        logcat.args(["logcat", "-T", &since]);
        if is_up {
            println!(
                "{id} is still running after {TRIAL:?}. Its log follows until you press Ctrl-C."
            );
        } else {
            logcat.arg("-d");
        }
        logcat.args(LOG_FILTER).status().with_context(|| format!("cannot run {self}"))?;
        ensure!(is_up, "{id} stopped within {TRIAL:?} of its launch; its log is above");
        Ok(())
    }

    fn ask(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<String> {
        let output = Command::new(&self.0).args(arguments).output();
        let output = output.with_context(|| format!("cannot run {self}"))?;
        let [out, errors] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        ensure!(output.status.success(), "adb failed: {}", format!("{out}{errors}").trim());
        Ok(out.trim().into())
    }
}

impl fmt::Display for Adb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}
