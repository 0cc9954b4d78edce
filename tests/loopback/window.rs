//! `--gui` as a whole process. The controls are tested one by one in `src/window/tests.rs`.

use crate::support::*;

#[test]
#[cfg(not(feature = "gui"))]
fn without_the_feature_it_says_how_to_get_it() {
    ttts("--gui").start().fails(2, "--features gui");
}

#[test]
#[cfg(feature = "gui")]
fn without_a_display_it_says_so_in_one_line_and_opens_no_port() {
    for launch in
        [ttts("--gui"), tttc("1 --gui"), ttts("--gui").env("WAYLAND_DISPLAY", "/no/such/socket")]
    {
        let mut program = launch.start();
        let said = program.exits(1);
        assert!(said.contains("display") && said.lines().count() == 1, "{said}");
        assert_eq!(program.out.text(), "");
    }
}

/// These need `Xvfb` and `xdotool`, so `.ci/run` runs them and a plain `cargo test` does not.
#[cfg(feature = "gui")]
mod on_a_display {
    use rustix::process::Signal;

    use super::*;

    /// A host in a window on a display of its own, and a text client in a game with it.
    struct Scene {
        host: Program,
        guest: Program,
        display: String,
        window: String,
        server: Program,
    }

    impl Scene {
        fn new() -> Self {
            let mut server =
                Launch::new("Xvfb", "-displayfd 1 -nolisten tcp -noreset -screen 0 1000x800x24")
                    .start();
            let display = format!(":{}", server.until("\n"));
            let host =
                ttts("--gui").env("DISPLAY", &display).env("RUST_LOG", "ttt::window=trace").host();
            let mut guest = tttc(&host.port.to_string()).start();
            guest.expect(WAITING);
            let mut scene = Self { host, guest, display, window: String::new(), server };
            scene.window = scene.xdotool("search --sync --onlyvisible --name Tic-tac-toe");
            scene.xdotool("windowfocus --sync WINDOW");
            scene.await_drawn(2);
            scene
        }

        fn xdotool(&self, args: &str) -> String {
            let launch = Launch::new("xdotool", &args.replace("WINDOW", &self.window));
            let mut xdotool = launch.env("DISPLAY", &self.display).start();
            xdotool.exits(0);
            xdotool.out.text().trim().into()
        }

        /// Waits until the window shows its so-manyth prompt. A click before that would be stale.
        fn await_drawn(&self, prompts: u8) {
            self.host.expect_logged(&format!("showing revision {prompts}\n"));
        }

        fn click(&self, square: u32) {
            let (x, y) = (130 + (square - 1) % 3 * 170, 155 + (square - 1) / 3 * 170);
            self.xdotool(&format!("mousemove --window WINDOW {x} {y} click 1"));
        }
    }

    impl Drop for Scene {
        /// Killed outright, the server would leave its lock behind.
        fn drop(&mut self) {
            self.server.signal(Signal::TERM);
            self.server.out.wait(PATIENCE, |out| out.ended.then_some(()));
        }
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn a_game_is_won_by_mouse_clicks_and_quit_by_keys() {
        let mut scene = Scene::new();
        scene.guest.send("2\n3\n");
        for (square, prompts) in [(1, 2), (5, 4), (9, 6)] {
            scene.await_drawn(prompts);
            scene.click(square);
            scene.guest.expect(&format!("X plays {square}"));
        }
        scene.guest.expect("You lose.");
        scene.xdotool("key q y");
        scene.guest.expect("has left").exits(0);
        scene.host.exits(0);
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn the_window_outlives_the_match_but_not_its_port_and_a_signal_still_ends_it() {
        let mut scene = Scene::new();
        scene.xdotool("key 5");
        scene.guest.expect("X plays 5").send("q\ny\n").exits(0);
        scene.host.expect("Continue with: ttts --moves 5 --first me --gui\n");
        assert!(std::net::TcpStream::connect(("127.0.0.1", scene.host.port)).is_err());
        scene.xdotool("getwindowname WINDOW");
        scene.host.signal(Signal::TERM);
        scene.host.exits(143);
    }
}
