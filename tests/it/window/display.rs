//! The real binary on a private X display, worked with real keys and the real file dialog.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use shadebook::scene::Picture;

use crate::support::{Scratch, wait_until};

const MAGENTA: [u8; 3] = [255, 0, 255];

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Desktop {
    name: String,
    _server: Process,
    scratch: Scratch,
}

impl Desktop {
    fn new() -> Self {
        let scratch = Scratch::new();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1366x768x24", "-fbdir"]).arg(scratch.folder());
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: Process(server), scratch }
    }

    /// Cut off from the desktop that the tests are run on.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY").env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
            .env("XDG_DATA_HOME", self.scratch.path("data"))
            .env("GSK_RENDERER", "cairo")
            .current_dir(self.scratch.folder());
        command
    }

    /// Shows a shader that is green until it has a picture.
    fn shadebook(&self, prepare: impl FnOnce(&mut Command) -> &mut Command) -> Process {
        let body = "return _MainTex_TexelSize.z == 3 ? tex2D(_MainTex, i.uv) : float4(0, 1, 0, 1);";
        let file = self
            .scratch
            .write("a.shader", crate::support::picture_shader("sampler2D _MainTex; float4 _MainTex_TexelSize;", body));
        let process = Process(prepare(self.command(env!("CARGO_BIN_EXE_shadebook")).arg(file)).spawn().unwrap());
        wait_until("the shader is on the screen", || self.count([0, 255, 0]) > 50_000);
        self.focus("--name", "shadebook");
        process
    }

    fn xdotool(&self, arguments: &[&str]) -> bool {
        self.command("xdotool").args(arguments).output().unwrap().status.success()
    }

    fn focus(&self, by: &str, name: &str) {
        wait_until(name, || self.xdotool(&["search", "--onlyvisible", by, name, "windowfocus", "--sync"]));
    }

    /// A window that has only just appeared may miss keys, so they are sent until they take effect.
    fn type_until(&self, keys: &str, text: &str, done: impl Fn() -> bool) {
        wait_until(text, || {
            self.xdotool(&["key", keys, "sleep", "0.3", "key", "ctrl+a", "type", text]);
            self.xdotool(&["sleep", "0.3", "key", "Return", "sleep", "1"]);
            done()
        });
    }

    /// How many of the screen's pixels have this colour. Xvfb keeps the screen in a file that ends
    /// with them, as blue, green, red and a spare byte.
    fn count(&self, [r, g, b]: [u8; 3]) -> usize {
        let screen = std::fs::read(self.scratch.path("Xvfb_screen0")).unwrap();
        screen.as_rchunks::<4>().1.iter().filter(|pixel| pixel[..3] == [b, g, r]).count()
    }
}

#[test]
#[cfg_attr(not(has_display), ignore = "needs Xvfb, xdotool and zenity")]
fn a_picture_loads_through_the_real_dialog() {
    let desktop = Desktop::new();
    let path = desktop.scratch.path("IMG.PNG");
    Picture::from_pixel(3, 3, [255, 0, 255, 255].into()).save(&path).unwrap();
    let _window = desktop.shadebook(|command| command);
    assert_eq!(desktop.count(MAGENTA), 0);

    desktop.xdotool(&["key", "ctrl+i"]);
    desktop.focus("--class", "zenity");
    desktop.type_until("ctrl+l", path.to_str().unwrap(), || desktop.count(MAGENTA) > 50_000);
}

#[test]
#[cfg_attr(not(has_display), ignore = "needs Xvfb, xdotool and zenity")]
fn with_no_dialog_service_the_frame_is_saved_to_a_typed_path() {
    let desktop = Desktop::new();
    let _window = desktop.shadebook(|command| command.env("PATH", ""));
    let path = desktop.scratch.path("frame.png");
    desktop.type_until("ctrl+e", path.to_str().unwrap(), || path.exists());
    assert!(image::open(path).unwrap().into_rgba8().pixels().all(|pixel| pixel.0 == [0, 255, 0, 255]));
}

#[test]
#[cfg_attr(not(has_display), ignore = "needs Xvfb, xdotool and zenity")]
fn the_window_leaves_room_for_the_systems_bars() {
    let desktop = Desktop::new();
    let _window = desktop.shadebook(|command| command);
    let geometry = ["search", "--onlyvisible", "--name", "shadebook", "getwindowgeometry", "--shell"];
    let geometry = String::from_utf8(desktop.command("xdotool").args(geometry).output().unwrap().stdout).unwrap();
    let height: u32 = geometry.lines().find_map(|line| line.strip_prefix("HEIGHT=")).unwrap().parse().unwrap();
    // Windows 11 has a task bar of 48 points and a title bar of 32.
    assert!(height <= 768 - 80, "{geometry}");
}

/// A stand-in for zenity is cancelled the moment that it starts. Were the box for a path to open, it would take the
/// keys, and the stand-in would never run a second time.
#[cfg(unix)]
#[test]
#[cfg_attr(not(has_display), ignore = "needs Xvfb, xdotool and zenity")]
fn a_dialog_that_is_cancelled_at_once_is_not_taken_for_a_missing_one() {
    use std::os::unix::fs::PermissionsExt;
    let desktop = Desktop::new();
    let zenity = desktop.scratch.write("bin/zenity", "#!/bin/sh\necho >> runs\nexit 1\n");
    std::fs::set_permissions(zenity, PermissionsExt::from_mode(0o755)).unwrap();
    let _window = desktop.shadebook(|command| command.env("PATH", desktop.scratch.path("bin")));
    wait_until("the dialog has opened three times", || {
        desktop.xdotool(&["key", "ctrl+o", "sleep", "0.3"]);
        std::fs::read(desktop.scratch.path("runs")).is_ok_and(|runs| runs.len() >= 3)
    });
}
