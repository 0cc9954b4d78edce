//! `--gui` as a whole process. The controls are tested one by one in `src/ui/window/tests/`.

use crate::support::*;

#[test]
#[cfg(not(feature = "gui"))]
fn without_the_feature_it_says_how_to_get_it() {
    ttts("--gui").start().fails(2, "--features gui");
}

#[test]
#[cfg(feature = "gui")]
fn without_a_display_it_says_so_in_one_line_and_opens_no_port() {
    for launch in [
        ttts("--gui"),
        tttc("1 --gui"),
        tttc("--gui"),
        ttts("--gui").env("WAYLAND_DISPLAY", "/no/such/socket"),
    ] {
        let mut program = launch.start();
        let said = program.exits(1);
        assert!(said.contains("display") && said.lines().count() == 1, "{said}");
        assert_eq!(program.out.text(), "");
    }
}

/// These need `Xvfb` and `xdotool`, so `.ci/run` runs them and a plain `cargo test` does not.
#[cfg(feature = "gui")]
mod on_a_display {
    use std::net::{TcpListener, TcpStream};
    use std::{env, fs, process};

    use rustix::process::Signal;

    use super::*;

    /// A program's window, on a display of its own. It has no home, so it finds no settings.
    struct Desktop {
        program: Program,
        display: String,
        window: String,
        server: Program,
    }

    impl Desktop {
        fn showing(launch: Launch) -> Self {
            let options = "-displayfd 1 -nolisten tcp -noreset -screen 0 1000x800x24";
            let mut server = Launch::new("Xvfb", options).start();
            let display = format!(":{}", server.until("\n"));
            let launch = launch.env("DISPLAY", &display).env("RUST_LOG", "ttt::ui::window=trace");
            let mut desktop =
                Self { program: launch.start(), display, window: String::new(), server };
            desktop.await_drawn("");
            desktop.window = desktop.xdotool("search --sync --onlyvisible --name Tic-tac-toe");
            desktop.xdotool("windowfocus --sync WINDOW");
            desktop
        }

        /// A host in the window, and a text client in a game with it.
        fn hosting(launch: Launch) -> (Self, Program) {
            let mut desktop = Self::showing(launch);
            desktop.program.await_join_line();
            let mut guest = tttc(&desktop.program.port.to_string()).start();
            guest.expect(WAITING);
            desktop.await_drawn("revision 2\n");
            (desktop, guest)
        }

        fn xdotool(&self, args: &str) -> String {
            let launch = Launch::new("xdotool", &args.replace("WINDOW", &self.window));
            let mut xdotool = launch.env("DISPLAY", &self.display).start();
            xdotool.exits(0);
            xdotool.out.text().trim().into()
        }

        /// Waits for a screen, or for the so-manyth prompt. A click before that would be stale.
        fn await_drawn(&self, what: &str) {
            self.program.expect_logged(&format!("showing {what}"));
        }

        fn await_title(&self, words: &str) {
            eventually(words, || {
                self.xdotool("getwindowname WINDOW").contains(words).then_some(())
            });
        }

        fn click(&self, (x, y): (u32, u32)) {
            self.xdotool(&format!("mousemove --window WINDOW {x} {y} click 1"));
        }
    }

    impl Drop for Desktop {
        /// Killed outright, the server would leave its lock behind.
        fn drop(&mut self) {
            self.server.signal(Signal::TERM);
            self.server.out.wait(PATIENCE, |out| out.ended.then_some(()));
        }
    }

    const fn square(number: u32) -> (u32, u32) {
        (135 + (number - 1) % 3 * 166, 148 + (number - 1) / 3 * 166)
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn a_game_is_won_by_mouse_clicks_and_quit_by_keys() {
        let (mut desktop, mut guest) = Desktop::hosting(ttts("--gui"));
        guest.send("2\n3\n");
        for (number, prompts) in [(1, 2), (5, 4), (9, 6)] {
            desktop.await_drawn(&format!("revision {prompts}\n"));
            desktop.click(square(number));
            guest.expect(&format!("X plays {number}"));
        }
        guest.expect("You lose.");
        desktop.xdotool("key q y");
        guest.expect("has left").exits(0);
        desktop.program.exits(0);
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn the_window_outlives_the_match_but_not_its_port_and_a_signal_still_ends_it() {
        let (mut desktop, mut guest) = Desktop::hosting(ttts("--gui"));
        desktop.xdotool("key 5");
        guest.expect("X plays 5").send("q\ny\n").exits(0);
        desktop.program.expect("Continue with: ttts --moves 5 --first me --gui\n");
        assert!(TcpStream::connect(("127.0.0.1", desktop.program.port)).is_err());
        desktop.await_title("has left");
        desktop.program.signal(Signal::TERM);
        desktop.program.exits(143);
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn the_start_screen_leads_into_a_game_in_spite_of_a_stale_wayland_display() {
        let launch = tttc("--gui --name Cy --marks +o").env("WAYLAND_DISPLAY", "/no/such/socket");
        let mut desktop = Desktop::showing(launch);
        desktop.await_drawn("the start screen");
        desktop.xdotool("key Return");
        desktop.await_title("Your move");
        desktop.await_drawn("revision 1\n");
        desktop.xdotool("key 5");
        desktop.await_drawn("revision 3\n");
        desktop.xdotool("key q y");
        let kept = "--solo --level=medium --name=Cy --marks=+o --no-lan --gui\n";
        desktop.program.expect("Continue with: ttts --moves 5,").expect(kept).exits(0);
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn a_match_is_continued_on_the_same_port_and_leaks_nothing() {
        let (mut desktop, mut guest) = Desktop::hosting(ttts("--gui"));
        let port = desktop.program.port;
        let held = |program: &Program| {
            let descriptors = fs::read_dir(format!("/proc/{}/fd", program.status("Pid"))).unwrap();
            (descriptors.count(), program.status("Threads"))
        };
        desktop.xdotool("key 5");
        guest.expect("X plays 5").send("1\n").expect("O plays 1");
        desktop.await_drawn("revision 4\n");
        let before = held(&desktop.program);
        for _ in 0..3 {
            guest.signal(Signal::TERM);
            desktop.await_title("has left");
            // An Enter right after a typed move is ignored, unless an Esc ends the typing.
            desktop.xdotool("key Escape Return");
            desktop.program.await_join_line();
            assert_eq!(desktop.program.port, port);
            guest = tttc(&port.to_string()).start();
            guest.expect("| 4 | X | 6 |");
            desktop.await_title("Your move");
        }
        eventually("all is as before", || (held(&desktop.program) == before).then_some(()));
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn a_busy_port_is_tried_again_and_only_the_last_attempt_decides_the_exit_code() {
        let squatter = TcpListener::bind("127.0.0.1:0").unwrap();
        let options = format!("--gui --bind 127.0.0.1 {}", squatter.local_addr().unwrap().port());
        let mut given_up = Desktop::showing(ttts(&options));
        given_up.xdotool("key ctrl+q");
        given_up.program.fails(1, "already in use");

        let mut desktop = Desktop::showing(ttts(&options));
        desktop.await_drawn("a setback");
        drop(squatter);
        desktop.xdotool("key Return");
        desktop.await_title("Waiting for a player to join");
        desktop.xdotool("key q y");
        desktop.program.exits(0);
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn a_guest_types_the_password_that_it_lacked() {
        let mut host = ttts("--password tea --first you").host();
        let desktop = Desktop::showing(tttc(&format!("--gui {}", host.port)));
        desktop.await_drawn("a setback");
        desktop.xdotool("key t e a Return");
        desktop.await_title("Your move");
        desktop.xdotool("key 5");
        host.expect("X plays 5");
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn the_remembered_name_is_used_unless_an_option_overrides_it() {
        let home = env::temp_dir().join(format!("ttt-window-{}", process::id()));
        let (file, text) = (home.join("ttt/window.conf"), "junk\nname = Ada\n");
        fs::create_dir_all(home.join("ttt")).unwrap();
        fs::write(&file, text).unwrap();
        for (options, name) in [("--gui", "Ada is X"), ("--gui --name Cy", "Cy is X")] {
            let launch = ttts(options).env("XDG_CONFIG_HOME", home.to_str().unwrap());
            let (mut desktop, guest) = Desktop::hosting(launch);
            assert!(guest.out.text().contains(name), "{}", guest.out.text());
            desktop.xdotool("key q y");
            desktop.program.exits(0);
        }
        assert_eq!(fs::read_to_string(file).unwrap(), text);
        fs::remove_dir_all(home).unwrap();
    }
}
