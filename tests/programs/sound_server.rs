//! A PulseAudio of a test's own, whose one output is recorded.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;

use tempfile::TempDir;

use crate::support::{Running, wait_for};

const SINK: &str = "module-null-sink sink_name=out format=float32le rate=48000 channels=2";
const RECORDING: &str =
    "--device=out.monitor --format=float32le --rate=48000 --channels=2 --latency-msec=20";

pub struct SoundServer {
    heard: Arc<Mutex<Vec<[f32; 2]>>>,
    _recorder: Running,
    _server: Running,
}

/// Leaves a program no sound device but a server that is, or will be, in `folder`.
pub fn sound_from(folder: &TempDir, command: &mut Command) {
    command.env("PULSE_SERVER", format!("unix:{}/socket", folder.path().display()));
    command.env("PULSE_COOKIE", folder.path().join("cookie"));
    command.env("ALSA_CONFIG_PATH", folder.path().join("asound.conf"));
}

impl SoundServer {
    pub fn start(folder: &TempDir) -> Self {
        let socket = format!(
            "module-native-protocol-unix auth-anonymous=1 socket={}/socket",
            folder.path().display()
        );
        let mut server = Command::new("pulseaudio");
        server.args([
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--realtime=no",
            "--high-priority=no",
            "-L",
            SINK,
            "-L",
            &socket,
        ]);
        server
            .envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder.path())));
        server.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env_remove("DISPLAY");
        let server = Running(server.stderr(Stdio::null()).spawn().unwrap());
        let client = |program| {
            let mut command = Command::new(program);
            sound_from(folder, &mut command);
            command
        };
        wait_for("PulseAudio", || {
            client("pactl").arg("info").output().unwrap().status.success().then_some(())
        });

        let mut recorder = Running(
            client("parec").args(RECORDING.split(' ')).stdout(Stdio::piped()).spawn().unwrap(),
        );
        let (mut pipe, heard) =
            (recorder.0.stdout.take().unwrap(), Arc::new(Mutex::new(Vec::new())));
        let tape = Arc::clone(&heard);
        thread::spawn(move || {
            let mut block = [[[0; 4]; 2]; 240];
            while pipe.read_exact(block.as_flattened_mut().as_flattened_mut()).is_ok() {
                tape.lock().unwrap().extend(block.map(|frame| frame.map(f32::from_le_bytes)));
            }
        });
        Self { heard, _recorder: recorder, _server: server }
    }

    /// Listens to a tenth of a second at a time, from now on.
    #[track_caller]
    pub fn wait_for(&self, what: &str, is_it: impl Fn(&[[f32; 2]]) -> bool) {
        self.heard.lock().unwrap().clear();
        wait_for(what, || {
            let heard =
                Some(self.heard.lock().unwrap()).filter(|heard| heard.len() >= 4_800)?.split_off(0);
            is_it(&heard[heard.len() - 4_800..]).then_some(())
        });
    }
}
