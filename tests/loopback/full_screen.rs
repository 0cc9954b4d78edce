//! `--tui`, on a real pseudo-terminal.

use rustix::process::Signal;
use vt100::{Color, MouseProtocolMode};

use crate::support::screen::{Place, Screen};
use crate::support::*;
use crate::terminal::{is_cooked, shell};

const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";

/// A host on the full screen, and a guest on pipes.
fn pair(launch: Launch) -> (Screen, Program) {
    let host = launch.args("--tui --name Ann").tty().host();
    let guest = tttc(&format!("{} --name Bo", host.port)).start();
    let mut host = Screen::of(host);
    host.shows("Game 1: you are X").shows(MY_MOVE).check("buttons", has_footer);
    (host, guest)
}

fn has_footer(screen: &vt100::Screen) -> bool {
    screen.cursor_position() == (22, 3)
}

fn is_clean(screen: &vt100::Screen) -> bool {
    !screen.alternate_screen()
        && screen.mouse_protocol_mode() == MouseProtocolMode::None
        && !screen.bracketed_paste()
        && !screen.hide_cursor()
}

/// Finds a square of a large board as a person does, by its letter and its number.
fn point(screen: &Screen, name: &str) -> Place {
    let (top, left) = screen.find("a b c d e f g");
    let (column, row) = (u16::from(name.as_bytes()[0] - b'a'), name[1..].parse::<u16>().unwrap());
    (top + row, left + 2 * column)
}

fn cell(screen: &vt100::Screen, (row, column): Place) -> &vt100::Cell {
    screen.cell(row, column).unwrap()
}

#[test]
fn a_whole_match_is_played_with_the_mouse_alone() {
    let (mut host, mut guest) = pair(ttts(""));
    host.press("1").shows("X plays 1").shows(WAITING).shows("███");
    guest.line("4");
    host.shows("O plays 4").shows(MY_MOVE).press("2").shows("X plays 2");
    guest.line("5");
    host.shows("O plays 5").shows(MY_MOVE).press("3").shows("You win!");
    host.shows("Score: you 1, Bo 0, ties 0").shows(AGAIN).press("Yes").lacks(AGAIN);
    guest.line("y").line("new 4");
    host.shows("Game 2: you are O").shows("4x4").shows(ACCEPT).press("No").shows(WAITING);
    guest.expect("declined");
    host.press("Quit").shows("Really quit? (y/n)").press("Yes").program.exits(0);
}

#[test]
fn the_largest_board_fits_the_usual_terminal_with_all_else_beside_it() {
    let (mut host, mut guest) = pair(ttts("--board 20"));
    let [corner, middle] = ["t20", "j10"].map(|name| point(&host, name));
    host.click(corner).check("X", |screen| cell(screen, corner).contents() == "X");
    guest.expect("X plays t20").line("say well met").line("j10");
    host.check("O", |screen| cell(screen, middle).contents() == "O");
    for text in ["Score: you 0, Bo 0, ties 0", MY_MOVE, "O plays j10", "Bo says: well met"] {
        assert!(host.find(text).1 > corner.1, "{text}");
    }
    assert_eq!(host.find("20 ·"), (corner.0, 1));
    host.check("last move", |screen| {
        cell(screen, middle).bgcolor() != cell(screen, corner).bgcolor()
    });
}

#[test]
fn a_click_that_misses_or_comes_out_of_turn_plays_nothing() {
    let (mut host, mut guest) = pair(ttts("--board 19"));
    let (first, second) = (point(&host, "a1"), point(&host, "c3"));
    let others = [1, 2, 32, 64].map(|button| format!("\x1b[<{button};9;9M")).concat();
    host.click((first.0, first.1 + 1)).click((0, 0)).click((999, 999)).send(&others);
    host.click(first).shows(WAITING).click(second).shows("Not your turn");
    guest.expect("X plays a1").line("b2");
    host.shows("O plays b2").shows(MY_MOVE).send("d4\r");
    assert!(!guest.until("X plays d4").contains("X plays"));
}

#[test]
fn a_click_between_two_squares_chooses_one_and_a_second_plays_it() {
    let (mut host, mut guest) = pair(ttts("--board 19"));
    let [(row, column), corner] = ["c3", "a1"].map(|name| point(&host, name));
    host.click((row, column - 1)).check("choice", |screen| {
        cell(screen, (row, column)).bgcolor() != cell(screen, corner).bgcolor()
    });
    host.lacks("X plays").click((row, column - 1));
    guest.expect("X plays c3");
}

#[test]
fn esc_or_a_refusal_lets_go_of_the_chosen_square() {
    let (mut host, mut guest) = pair(ttts("--board 15"));
    let [chosen, corner] = ["h7", "a1"].map(|name| point(&host, name));
    let is_lit =
        |screen: &vt100::Screen| cell(screen, chosen).bgcolor() != cell(screen, corner).bgcolor();
    host.send(UP).check("choice", is_lit).send("\x1b").check("no choice", |screen| !is_lit(screen));
    host.send("\ro15\r").shows(WAITING).send(UP).send("\r").shows("Not your turn");
    guest.expect("X plays o15").line("a2");
    host.shows("O plays a2").send("\ro14\r");
    assert!(!guest.until("X plays o14").contains("X plays"));
}

#[test]
fn help_tells_of_chat_and_gives_way_to_a_question_whose_answer_shows_in_the_status() {
    let (mut host, mut guest) = pair(ttts(""));
    host.send("5\rh\r").shows("| 4 | 5 | 6 |");
    guest.line("say psst");
    host.shows("New message");
    guest.line("new 4");
    host.shows("Bo offers").lacks("| 4 | 5 | 6 |").send("n\r").shows(WAITING);
    guest.line("c").line("y");
    host.shows(AGAIN).shows("Bo is ready").send("new 5\r");
    guest.line("n");
    assert!(host.find("declined").0 < host.find("╭ Chat").0);
}

#[test]
fn arrows_choose_only_from_an_empty_row_and_enter_plays_only_a_fresh_choice() {
    let (mut host, mut guest) = pair(ttts("--board 15"));
    let [chosen, in_row, in_column, elsewhere] =
        ["g7", "a7", "g1", "a1"].map(|at| point(&host, at));
    host.send("\r\r").send(UP).send(LEFT).check("cross", |screen| {
        let tile = |place| cell(screen, place).bgcolor();
        tile(in_row) == tile(in_column) && ![tile(chosen), tile(elsewhere)].contains(&tile(in_row))
    });
    host.send("say ac")
        .send(LEFT)
        .send("b\r\r\x10")
        .shows("> say abc")
        .send("\x15")
        .send(UP)
        .send("\r");
    assert!(guest.until("X plays g6").contains("Ann says: abc"));
    assert_eq!(guest.out.text().matches("X plays").count(), 1);
}

#[test]
fn help_lies_over_the_game_and_closing_it_plays_nothing() {
    let (mut host, mut guest) = pair(ttts(""));
    let centre = host.find(" 5 ");
    for close in ["\x1b", "\r", "\x1bOP"] {
        host.send(UP).press("Help").shows("| 4 | 5 | 6 |").shows(MY_MOVE).send(close);
        host.lacks("| 4 | 5 | 6 |").shows("Score:");
    }
    host.send("h\r").shows("| 4 | 5 | 6 |").click(centre).lacks("| 4 | 5 | 6 |");
    host.send("h\r").shows("| 4 | 5 | 6 |").send("9\r").shows("X plays 9");
    assert!(!guest.until("X plays 9").contains("X plays"));
}

#[test]
fn chat_scrolls_and_a_reader_keeps_their_place() {
    let (mut host, mut guest) = pair(ttts(""));
    host.send("5\r");
    for number in 10..50 {
        guest.line(&format!("say line {number}"));
    }
    host.shows("line 49").lacks("line 10").send(&"\x1b[5~".repeat(9)).shows("line 10");
    guest.line("say the last").line("1");
    host.shows("O plays 1").shows("line 10").shows("more below");
    host.send(&"\x1b[<65;50;18M".repeat(20)).shows("Bo says: the last").lacks("more below");
}

#[test]
fn the_dots_go_on_and_the_mouse_is_left_alone_while_the_join_line_shows() {
    let mut host = Screen::of(ttts("--tui").tty().host());
    host.shows("Waiting for a player to join.").shows("Join with: tttc -m ");
    let has_mouse =
        |screen: &vt100::Screen| screen.mouse_protocol_mode() != MouseProtocolMode::None;
    host.check("lobby", |screen| screen.alternate_screen() && !has_mouse(screen));
    host.send("q\r")
        .shows("Really quit?")
        .check("whole frame", |screen| screen.cursor_position().0 == 22);
    host.lacks("Yes").send("n\r").lacks("Really quit?");
    let mut guest =
        Screen::of(tttc(&format!("{} --tui --no-mouse", host.program.port)).tty().start());
    host.shows(MY_MOVE).lacks("Join with").check("mouse", has_mouse);
    guest.shows(&format!("{WAITING}.")).check("no mouse", |screen| !has_mouse(screen));
}

#[test]
fn the_board_follows_the_terminal_s_size_and_the_game_goes_on_in_any() {
    let (mut host, mut guest) = pair(ttts("--board 15"));
    host.resize(40, 120).shows("a   b   c").shows("┼───┼");
    host.resize(12, 40).shows("too small").shows(MY_MOVE).send("h8\r");
    guest.expect("X plays h8").line("a1");
    host.shows("O plays a1").resize(2, 2).send("h9\r");
    guest.expect("X plays h9");
    host.resize(24, 80).lacks("too small").shows("X plays h9");
    let played = point(&host, "h9");
    host.check("X", |screen| cell(screen, played).contents() == "X");
}

#[test]
fn without_colour_the_last_move_the_choice_and_the_winning_line_still_stand_out() {
    let (mut host, mut guest) = pair(ttts("--board 19:3 --moves a1,a3").env("NO_COLOR", "1"));
    host.send("b1\r");
    guest.line("b3");
    host.shows("O[O]").send(UP).shows("─ ─ ─").shows(" │ ").send("c1\r").shows("You win!");
    let line = ["a1", "b1", "c1", "a3"].map(|name| point(&host, name));
    host.check("line", |screen| {
        line.map(|at| cell(screen, at).inverse()) == [true, true, true, false]
    });
    host.check("plain cells", |screen| {
        let mut cells =
            (0..24).flat_map(|row| (0..80).map(move |column| cell(screen, (row, column))));
        cells.all(|cell| [cell.fgcolor(), cell.bgcolor()] == [Color::Default; 2])
    });
}

#[test]
fn the_command_switches_to_it_and_back_in_mid_match() {
    let (host, mut guest) = ttts("").tty().pair();
    let mut host = Screen::of(host);
    host.send("5\r").shows(WAITING);
    guest.expect(MY_MOVE).line("say before").line("1");
    host.shows("O plays 1").send("tui\r").check("full screen", vt100::Screen::alternate_screen);
    host.shows("says: before").press("9").shows("X plays 9").send("tui\r");
    host.shows("| 7 | 8 | X |").shows(WAITING).check("transcript", |screen| {
        !screen.alternate_screen() && screen.mouse_protocol_mode() == MouseProtocolMode::None
    });
    let transcript = host.text();
    assert!(!transcript[transcript.find("| 7 | 8 | X |").unwrap()..].contains("says: before"));
}

#[test]
fn it_needs_a_terminal() {
    for launch in [ttts(""), ttts("--plain").tty(), tttc("1").env("TERM", "dumb").tty()] {
        launch.args("--tui").start().fails(2, "terminal");
    }
    ttts("--solo").start().line("tui").expect("needs a terminal").expect(MY_MOVE);
}

#[test]
fn every_way_out_leaves_a_clean_terminal_with_the_game_on_it() {
    type Leave = fn(&mut Screen, &mut Program);
    let ways: [(Leave, i32); 7] = [
        (|host, _| _ = host.send("q\ry\r"), 0),
        (|host, _| _ = host.send("\x04"), 0),
        (|_, guest| _ = guest.line("q").line("y"), 0),
        (|_, guest| guest.signal(Signal::KILL), 0),
        (|host, _| _ = host.send("\x03"), 130),
        (|host, _| host.program.signal(Signal::TERM), 143),
        (|host, _| host.program.signal(Signal::HUP), 129),
    ];
    for (leave, code) in ways {
        let (mut host, mut guest) = pair(ttts(""));
        guest.line("say bye");
        host.send("5\r").shows("Bo says: bye");
        leave(&mut host, &mut guest);
        host.program.exits(code);
        host.check("clean terminal", is_clean).shows("| 4 | X | 6 |").shows("Score: you 0");
        host.shows("Bo says: bye").shows("Continue with: ttts");
        assert!(is_cooked(&host.program));
    }
}

#[test]
fn a_signal_leaves_a_clean_terminal_even_while_output_is_stopped() {
    let (mut host, mut guest) = pair(ttts(""));
    // Ctrl-S, and then something to draw.
    host.send("\x135\r");
    guest.expect("X plays 5");
    host.program.signal(Signal::TERM);
    host.program.exits(143);
    host.check("clean terminal", is_clean);
}

#[test]
fn ctrl_z_leaves_a_clean_terminal_and_fg_draws_what_has_happened_since() {
    let mut shell = shell();
    shell.line(&format!("'{TTTS}' --tui --first you")).await_join_line();
    let mut guest = tttc(&shell.port.to_string()).start();
    let mut host = Screen::of(shell);
    host.shows(WAITING).send("say hel").shows("> say hel").send("\x1a");
    host.shows("Stopped").check("clean terminal", is_clean);
    guest.line("5").expect("X plays 5");
    host.send("fg\r").shows("X plays 5").shows("> say hel").send("lo\r").press("1");
    guest.expect("says: hello").expect("O plays 1");
}

#[test]
fn symbols_of_disputed_width_stay_in_their_squares() {
    let (mut host, mut guest) = pair(ttts("--board 12 --marks ❤️👍🏽 --moves a1,b1,c1,d1"));
    let (top, left) = host.find("a  b  c");
    host.send("e1\r").shows(WAITING);
    guest.line("f1");
    host.shows("O plays f1").check("straight row", |screen| {
        let first =
            |column: u16| cell(screen, (top + 1, left + 3 * column)).contents().chars().next();
        (0..8).map_while(first).eq("❤👍❤👍❤👍··".chars())
    });
}

#[test]
fn two_at_one_keyboard_take_turns_with_the_mouse_and_the_arrows() {
    let mut both = Screen::of(ttts("--local --names Ann,Bo --tui").tty().start());
    both.shows("Ann's move (X)").check("buttons", has_footer).press("1").shows("Bo's move (O)");
    both.send(UP).send("\r").shows("O plays 2").shows("Ann's move (X)");
    both.press("Undo").shows("Bo's move (O)").shows("X plays 1");
    both.press("Concede").shows("Really concede?").send("\x1b").shows("Bo's move (O)");
    both.press("New game").shows("Really start afresh?").press("No").shows("Bo's move (O)");
    both.send("2\r4\r5\r7\r").shows("Ann wins!").shows("Score: Ann 1, Bo 0, ties 0");
    both.press("Yes").shows("Bo's move (X)").send("\x04").program.exits(0);
}

#[test]
fn a_review_steps_through_the_game_with_each_mistake_and_the_better_square_marked() {
    let launch = ttts("--local --tui --moves 1,2,9,5 --marks xo").env("NO_COLOR", "1");
    let mut both = Screen::of(launch.tty().start());
    both.shows("move (X)").check("buttons", has_footer).send("3\r8\r").shows(AGAIN).press("Review");
    both.shows("Move 2 of 6: O plays 2").shows("Mistake: O played 2, better was 5");
    both.shows("?    o    ?").shows("(    5    )").shows("    9    ");
    both.send("\x1b[C").shows("Move 3 of 6: X plays 9").shows("?    x    ?");
    both.press("Next mistake").shows("Move 5 of 6").shows("(    8    )");
    both.send("\x1b[H").shows("The start").lacks("(    ").lacks(" x ");
    both.send("\x1b").shows("Player 2 wins!").lacks("The start").shows(AGAIN);
}

#[test]
fn a_staying_host_shows_the_join_line_again_and_then_the_match_as_it_stood() {
    let (mut host, guest) = pair(ttts("--stay"));
    host.send("5\r").shows(WAITING);
    let account = guest.account.clone();
    drop(guest);
    host.shows("has left").shows("Join with:").shows("Waiting for a player to join");
    host.shows("Score: you 0, Bo 0")
        .check("no mouse", |screen| screen.mouse_protocol_mode() == MouseProtocolMode::None);
    let _guest = tttc(&format!("{} --name Bo", host.program.port)).account(&account).start();
    host.shows("Rejoined").shows("X plays 5").lacks("Join with:");
}

#[test]
fn a_match_that_ends_while_the_program_is_stopped_leaves_a_clean_terminal() {
    let (mut host, _guest) = pair(ttts(""));
    for signal in [Signal::STOP, Signal::TERM, Signal::CONT] {
        host.program.signal(signal);
        if signal == Signal::STOP {
            eventually("the host stops", || (host.program.status("State") == "T").then_some(()));
        }
    }
    host.program.exits(143);
    host.check("clean terminal", is_clean).shows("| 4 | 5 | 6 |");
}

#[test]
fn the_browser_link_has_its_qr_code_where_there_is_room() {
    let mut host = Screen::of(ttts("--tui --web --bind 127.0.0.1").tty().host());
    host.check("lobby", has_footer).shows("Or in a browser: http://").shows("█▀▀▀▀▀█");
    host.shows("Waiting for a player to join");
    host.resize(16, 80).shows("A larger terminal").lacks("█").shows("Join with:");
}

#[test]
fn a_bot_can_be_watched_on_it() {
    let host = ttts("--bot --tui --think 10").tty().host();
    let mut guest = tttc(&host.port.to_string()).start();
    let mut host = Screen::of(host);
    host.shows("X plays").shows(WAITING).check("full screen", vt100::Screen::alternate_screen);
    guest.line("q").line("y");
    host.program.exits(0);
    host.check("clean terminal", is_clean).shows("has left");
}
