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
    use std::fs;
    use std::net::{TcpListener, TcpStream};

    use rustix::process::Signal;

    use super::*;

    /// A program's window, on a display of its own.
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

        /// A host in the window, at its first move, and a text client in the game with it.
        fn hosting(launch: Launch) -> (Self, Program) {
            let mut desktop = Self::showing(launch);
            desktop.program.await_join_line();
            let mut guest = tttc(&desktop.program.port.to_string()).start();
            guest.expect(WAITING);
            desktop.await_drawn("0 moves: Your move");
            (desktop, guest)
        }

        fn xdotool(&self, args: &str) -> String {
            let launch = Launch::new("xdotool", &args.replace("WINDOW", &self.window));
            let mut xdotool = launch.env("DISPLAY", &self.display).start();
            xdotool.exits(0);
            xdotool.out.text().trim().into()
        }

        /// Waits for a screen, or for a status. Input that came before it would be stale.
        #[track_caller]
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

    /// Where things are, in a window of the usual size.
    const fn square(number: u32) -> (u32, u32) {
        (135 + (number - 1) % 3 * 166, 148 + (number - 1) / 3 * 166)
    }
    const ONLY_RECENT_MATCH: (u32, u32) = (400, 560);

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn a_game_is_won_by_mouse_clicks_and_quit_by_keys() {
        let (mut desktop, mut guest) = Desktop::hosting(ttts("--gui"));
        guest.send("2\n3\n");
        for (number, moves) in [(1, 0), (5, 2), (9, 4)] {
            desktop.await_drawn(&format!("{moves} moves: Your move"));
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
        desktop.xdotool("key 5 space m i n Return 5 Return");
        guest.expect("says: 5 min").expect("X plays 5").send("q\ny\n").exits(0);
        desktop.program.expect("Continue with: ttts --resume ");
        desktop.await_title("has left");
        eventually("the port closes", || {
            TcpStream::connect(("127.0.0.1", desktop.program.port)).err()
        });
        desktop.program.signal(Signal::TERM);
        desktop.program.exits(143);
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn a_match_whose_window_was_closed_is_one_click_from_play() {
        let mut first = Desktop::showing(tttc("--gui"));
        first.await_drawn("the start screen");
        first.xdotool("key Return");
        first.await_drawn("0 moves: Your move");
        first.xdotool("key 5");
        first.await_drawn("2 moves: Your move");
        first.xdotool("key ctrl+q");
        first.program.exits(0);

        let second = Desktop::showing(tttc("--gui").account(&first.program.account));
        second.await_drawn("the start screen");
        second.click(ONLY_RECENT_MATCH);
        second.await_drawn("2 moves: Your move");
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn closing_a_guests_window_leaves_its_seat_held() {
        let mut host = ttts("--stay --first you").host();
        let mut desktop = Desktop::showing(tttc(&format!("--gui {}", host.port)));
        desktop.await_drawn("0 moves: Your move");
        desktop.click(square(5));
        host.expect("X plays 5").line("1");
        desktop.await_drawn("2 moves: Your move");
        desktop.xdotool("key ctrl+q");
        desktop.program.exits(0);
        host.expect("has left");
        tttc(&host.port.to_string()).start().fails(1, "game in progress");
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
        desktop.xdotool("key 5 Return");
        guest.expect("X plays 5").send("1\n").expect("O plays 1");
        let mut after_the_first = None;
        for _ in 0..3 {
            guest.signal(Signal::TERM);
            guest.ends();
            desktop.await_title("has left");
            desktop.xdotool("key Return");
            desktop.program.await_join_line();
            assert_eq!(desktop.program.port, port);
            guest = tttc(&port.to_string()).account(&guest.account).start();
            guest.expect("Rejoined").expect("| 4 | X | 6 |");
            desktop.await_title("Your move");
            after_the_first.get_or_insert_with(|| held(&desktop.program));
        }
        let (descriptors, threads) = after_the_first.unwrap();
        eventually("all is as before", || {
            let now = held(&desktop.program);
            (now.0 <= descriptors && now.1 == threads).then_some(())
        });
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
        desktop.await_drawn("The game could not start");
        drop(squatter);
        desktop.xdotool("key Return");
        desktop.await_title("Waiting for a player to join");
        desktop.xdotool("key q y");
        desktop.program.exits(0);
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn the_password_is_typed_to_join_and_again_to_resume() {
        let mut host = ttts("--password tea --first you").host();
        let mut guest = Desktop::showing(tttc(&format!("--gui {}", host.port)));
        guest.await_drawn("This game needs its password");
        guest.xdotool("key t e a Return");
        guest.await_drawn("0 moves: Your move");
        guest.xdotool("key 5 Return");
        host.expect("X plays 5").signal(Signal::TERM);
        host.ends();
        guest.xdotool("key ctrl+q");
        guest.program.ends();

        let mut resumed = Desktop::showing(ttts("--gui --resume").account(&guest.program.account));
        resumed.await_drawn("This match had a password");
        resumed.xdotool("key c h a i Return");
        resumed.program.await_join_line();
        let mut former_host = tttc(&format!("--password chai {}", resumed.program.port));
        former_host = former_host.account(&host.account);
        former_host.start().expect("Rejoined").expect("| 4 | X | 6 |");
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn the_remembered_name_is_used_unless_an_option_overrides_it() {
        let account = Account::default();
        let file = account.home().join(".config/ttt/window.conf");
        let text = "junk\nname = Ada\n";
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, text).unwrap();
        for (options, name) in [("--gui", "Ada is X"), ("--gui --name Cy", "Cy is X")] {
            let (mut desktop, guest) = Desktop::hosting(ttts(options).account(&account));
            assert!(guest.out.text().contains(name), "{}", guest.out.text());
            desktop.xdotool("key q y");
            desktop.program.exits(0);
        }
        assert_eq!(fs::read_to_string(file).unwrap(), text);
    }
}
