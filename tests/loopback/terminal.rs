//! A person at a terminal.

use rustix::process::Signal;
use rustix::termios::{LocalModes, tcgetattr};

use crate::support::*;

pub fn is_cooked(program: &Program) -> bool {
    let modes = tcgetattr(program.input.as_ref().unwrap()).unwrap().local_modes;
    modes.contains(LocalModes::ICANON | LocalModes::ECHO) && !modes.contains(LocalModes::NOFLSH)
}

fn raw(program: &Program) -> String {
    String::from_utf8(program.out.raw()).unwrap()
}

#[test]
fn typing_is_never_mixed_with_dots_chat_or_moves_and_the_bell_ends_a_long_wait() {
    let (mut host, mut guest) = ttts("").tty().pair();
    let dotted = format!("{WAITING}.");
    guest.send("say 世界\x1b[D").expect_screen(&[&dotted, "> say 世‸界"]);
    host.line("say hi");
    guest.expect_screen(&[&dotted, "pat says: hi", "> say 世‸界"]);
    assert!(!raw(&guest).contains('\x07'));
    host.line("5");
    guest.expect_screen(&["+---+---+---+", "Your move (O)", "> say 世‸界"]);
    guest.send("!\r").expect_screen(&["Your move (O)", "> say 世!界", "Your move (O)", "> ‸"]);
    guest.line("1");
    host.expect("says: 世!界").expect("O plays 1").line("2");
    guest.expect("X plays 2").expect(MY_MOVE);
    assert_eq!(raw(&guest).matches('\x07').count(), 1);
}

#[test]
fn a_long_line_stays_on_one_row_and_follows_the_width() {
    let (mut host, mut guest) = ttts("").tty().pair();
    let line = format!("say {}", "0123456789".repeat(12));
    let row = |columns: usize| format!("> {}‸", &line[line.len() + 3 - columns..]);
    host.send(&line).expect_screen(&["Your move (X)", &row(80)]);
    pty::resize(host.input.as_ref().unwrap(), 50, 30);
    host.expect_screen(&["Your move (X)", &row(30)]);
    host.send("\x1b[H\x1b[B\x1b[15~").expect_screen(&[&format!("> ‸{}", &line[..27])]);
    host.send("\x1b[F\x17\x7f\x7f").expect_screen(&["Your move (X)", "> sa‸"]);
    host.send("\x155\r");
    guest.expect("X plays 5");
}

#[test]
fn the_board_picks_out_the_last_move_and_the_winning_line() {
    let (mut host, mut guest) = ttts("").tty().pair();
    play(&mut host, &mut guest, "1 4 2 5 3");
    host.expect(AGAIN);
    for styled in ["\x1b[4m\x1b[38;5;32mO", "\x1b[1m\x1b[38;5;1mX", "\x1b[7m\x1b[38;5;1m X "] {
        assert!(raw(&host).contains(styled), "{styled:?}");
    }
}

#[test]
fn plain_has_no_escapes_and_no_color_has_no_colour() {
    let output = |launch: Launch| {
        let mut solo = launch.args("--solo --position XX./OO./...").tty().start();
        solo.expect(MY_MOVE).line("3").expect("| X | X | X |").expect(AGAIN);
        raw(&solo)
    };
    assert!(!output(ttts("--plain")).contains('\x1b'));
    assert!(!output(ttts("").env("TERM", "dumb")).contains('\x1b'));
    let monochrome = output(ttts("").env("NO_COLOR", "1"));
    assert!(monochrome.contains("\x1b[7m") && !monochrome.contains("\x1b[3"));
}

#[test]
fn a_move_typed_out_of_turn_is_never_played() {
    for mode in ["", "--plain"] {
        let (mut host, mut guest) = ttts(mode).tty().pair();
        host.send("5\n1\n").expect("Not your turn");
        guest.expect(MY_MOVE).line("9");
        host.expect("O plays 9").line("2");
        assert!(!guest.until("X plays 2").contains("X plays 1"));
    }
}

#[test]
fn pasted_lines_all_act_even_before_anyone_has_joined() {
    let mut host = ttts("--board 4").tty().host();
    host.send("5\nsay hi\n".to_owned() + &"board\n".repeat(600) + "h\nq\ny\n");
    host.expect("Not your turn")
        .expect("no other player")
        .expect("d4")
        .expect("Really quit?")
        .exits(0);
    assert_eq!(host.out.text().matches("no game yet").count(), 600);
}

#[test]
fn a_half_typed_answer_does_not_answer_a_question_that_came_later() {
    for mode in ["", "--plain"] {
        let (mut host, mut guest) = ttts(mode).tty().pair();
        host.line("c").expect(AGAIN).expect("\n").send("Y").expect("Y");
        guest.expect(AGAIN).line("new 4");
        host.expect(ACCEPT).line("").expect("question changed").expect(ACCEPT).line("n");
        guest.expect("declined");
    }
}

#[test]
fn a_password_is_asked_for_edited_unseen_and_taken_as_typed() {
    let host = ttts("--password").arg("open sesame ").host();
    let join = || tttc(&host.port.to_string()).tty().start();
    let mut wrong = join();
    wrong.expect("Password: ").line("open sesame").expect("Try again");
    wrong.expect("Password: ").line("").fails(1, "wrong password");
    let mut guest = join();
    guest.expect("Password: ").line("junk\x15open sesamo\x7fe ").expect("Game 1");
    assert!(!raw(&guest).contains("sesam") && !raw(&wrong).contains("sesam"));
}

#[test]
fn leaving_the_password_prompt_restores_the_echo() {
    let host = ttts("--password sesame").host();
    for (keys, code) in [("ses\x03", 130), ("\x04", 1), ("\r", 1)] {
        let mut guest = tttc(&host.port.to_string()).tty().start();
        assert!(!is_cooked(guest.expect("Password: ")));
        guest.send(keys).exits(code);
        assert!(is_cooked(&guest));
    }
}

#[test]
fn only_a_person_is_asked_before_a_game_is_dropped() {
    let mut both = ttts("--local --moves 5,1").tty().start();
    both.expect("move (X)").line("clear").expect("Really start afresh? (y/n)").line("n");
    both.line("moves").expect("Moves: 5 1").line("new").line("y").expect("| 4 | 5 | 6 |");
    let mut script = ttts("--local --moves 5,1").start();
    script.expect("move (X)").line("new");
    assert!(!script.until("| 4 | 5 | 6 |").contains("Really"));
}

#[test]
fn with_no_shell_to_resume_it_ctrl_z_does_not_stop_the_game() {
    let (mut host, mut guest) = ttts("").tty().pair();
    host.expect(MY_MOVE).send("\x1a").expect(MY_MOVE).line("5");
    guest.expect("X plays 5");
}

#[test]
fn a_stop_that_no_shell_saw_does_not_double_the_prompt() {
    let (mut host, mut guest) = ttts("").tty().pair();
    for (end, prompt) in [(&mut host, MY_MOVE), (&mut guest, WAITING)] {
        end.expect(prompt).signal(Signal::STOP);
        eventually("it stops", || (end.status("State") == "T").then_some(()));
        end.signal(Signal::CONT);
        // Bracketed paste is switched off and on again.
        eventually("it continues", || raw(end).contains("\x1b[?2004l").then_some(()));
    }
    host.send("5").expect_screen(&["+---+---+---+", "Your move (X)", "> 5‸"]);
    guest.expect_screen(&["+---+---+---+", &format!("{WAITING}.‸")]);
}

#[test]
fn a_host_whose_output_is_paused_still_finishes_the_handshake() {
    let mut host = ttts("").tty().host();
    // Ctrl-S, then something to print.
    host.send("\x13h\n");
    let mut guest = tttc(&host.port.to_string()).start();
    guest.expect(WAITING);
    host.send("\x11").expect(MY_MOVE);
}

#[test]
fn yes_to_quitting_does_not_accept_an_offer_that_has_just_arrived() {
    let mut host = ttts("").tty().host();
    let mut mock = mock::Mock::join(&mut host);
    host.line("q").expect("Really quit?");
    mock.send(&[mock::OFFER, 0, 0, 0, 0, 1, 4, 4, 4, 0]).send(&mock::chat("sent"));
    host.expect("says: sent").line("y");
    assert_eq!(mock.receive_past_receipts(), mock::QUIT);
}

#[test]
fn every_way_out_says_goodbye_and_restores_the_terminal() {
    type Leave = fn(&mut Program);
    let ways: [(Leave, i32); 4] = [
        (|host| _ = host.send("half a line\x15\x04"), 0),
        (|host| _ = host.send("\x03"), 130),
        (|host| host.signal(Signal::TERM), 143),
        (|host| host.signal(Signal::HUP), 129),
    ];
    for (leave, code) in ways {
        let mut host = ttts("").tty().host();
        let mut mock = mock::Mock::join(&mut host);
        assert!(!is_cooked(host.expect(MY_MOVE)));
        leave(&mut host);
        assert_eq!(mock.receive(), if code == 0 { mock::QUIT } else { mock::INTERRUPTED });
        drop(mock);
        host.exits(code);
        assert!(is_cooked(&host));
    }
}

/// An interactive shell that leaves the terminal's modes to its jobs, with its stderr on it too.
pub fn shell() -> Program {
    let shell = Launch::new("sh", "-c").arg("exec bash --norc --noediting -i 2>&1");
    let mut shell = shell.env("PS1", "ready$ ").env("HISTFILE", "/dev/null").tty().start();
    shell.expect("ready$ ");
    shell
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_resumes_the_half_typed_line() {
    let mut host = shell();
    host.line(&format!("'{TTTS}'")).await_join_line();
    let mut guest = tttc(&host.port.to_string()).start();
    host.expect(MY_MOVE)
        .send("say hel")
        .expect("say hel")
        .send("\x1a")
        .expect("Stopped")
        .expect("ready$ ");
    host.line("fg").expect(MY_MOVE).expect("say hel").line("lo");
    guest.expect("says: hello");
}

#[test]
fn a_background_job_serves_the_network_and_leaves_the_keyboard_to_the_shell() {
    let mut host = shell();
    host.line(&format!("'{TTTS}' &")).await_join_line();
    host.line("echo $((6 * 7))$((6 * 7))").expect("4242");
    let mut guest = tttc(&host.port.to_string()).start();
    guest.expect(WAITING);
    host.expect(MY_MOVE).line("jobs").expect("Running").line("fg").expect(MY_MOVE).line("5");
    guest.expect("X plays 5");
}
