//! Starting from a position, and continuing a match that broke off.

use rustix::process::Signal;

use crate::support::*;

#[test]
fn a_position_may_start_with_a_hyphen_and_its_last_square_is_played_at_once() {
    let (mut host, mut guest) = ttts("--position -ox/oxx/oxo --board 3").pair();
    host.expect("X plays 1").expect("It's a tie.");
    guest.expect("X plays 1").expect("It's a tie.");
}

#[test]
fn both_ends_of_a_broken_match_can_continue_it() {
    let (mut host, mut guest) = ttts("--board 4:3 --bind 127.0.0.1").pair();
    play(&mut host, &mut guest, "a1 a2 b1");
    host.signal(Signal::TERM);
    let position = "--board 4x4:3 --moves a1,a2,b1";
    let hosts = host.expect("Continue with: ttts ").until("\n");
    assert_eq!(hosts, format!("{position} --first me --bind 127.0.0.1"));
    let (mut was_o, mut was_x) = ttts(&guest.expect("Continue with: ttts ").until("\n")).pair();
    was_o.line("b2");
    was_x.expect("O plays b2").line("c1").expect("You win!");
}

/// Runs a printed command as a shell would.
fn continued(command: &str) -> Launch {
    Launch::new("sh", "-c").arg(&format!("exec '{TTTS}' {command}"))
}

#[test]
fn the_line_keeps_the_score_the_moves_the_port_and_the_options_but_not_the_password() {
    let port = ttts("--bind 127.0.0.12").host().port;
    let options =
        format!("{port} --bind 127.0.0.12 --stay --score 3-1-2 --marks=-* --no-lan --password pw");
    let mut host = ttts(&options).arg("--name").arg("Ada O'Neil").host();
    let mut guest = tttc(&format!("127.0.0.12:{port} --password pw --name Bo")).start();
    guest.expect("Game 7: you are O").expect("Score: you 1, Ada O'Neil 3, ties 2");
    play(&mut host, &mut guest, "5 1");
    host.signal(Signal::TERM);
    let command = host.expect("only one of you").expect("Continue with: ttts ").until("\n");
    let kept = format!(
        r"--port {port} --bind 127.0.0.12 --stay --name 'Ada O'\''Neil' '--marks=-*' --no-lan"
    );
    assert_eq!(command, format!("--moves 5,1 --score 3-1-2 --first me {kept}"));
    guest.expect("Continue with: ttts --moves 5,1 --score 1-3-2 --first you --name Bo\n");
    host.exits(143);

    let mut host = continued(&command).host();
    let mut guest = tttc(&format!("127.0.0.12:{port}")).start();
    host.expect("Game 7: you are X").expect("| * | 2 | 3 |").line("undo");
    guest.expect("Ada O'Neil asks to take back their move at 5").expect(ACCEPT);
    assert_ne!(continued(&format!("{command} 0")).host().port, port);
}

#[test]
fn a_score_is_kept_when_the_link_is_lost_between_games_or_before_a_first_move() {
    for (typed, prompt, kept) in
        [("c", AGAIN, "0-1-0 --first me"), ("c\ny", "Game 2", "0-1-0 --first me")]
    {
        let (mut host, mut guest) = ttts("").pair();
        guest.line("y");
        host.line(typed).expect(prompt);
        guest.signal(Signal::KILL);
        host.expect(&format!("Continue with: ttts --score {kept}\n")).exits(0);
    }
}

#[test]
fn two_moves_on_the_largest_board_take_one_short_line() {
    let (mut host, mut guest) = ttts("--board 19").pair();
    play(&mut host, &mut guest, "j10 k11");
    drop(host);
    guest.expect("\nContinue with: ttts --board 19 --moves j10,k11 --first you\n");
}

#[test]
fn the_lines_that_the_first_release_printed_still_open() {
    for (command, mark, row) in [
        ("--position X.O/.X./... --first you", "O", "| X | 2 | O |"),
        (
            "--position XX../O.../..../.... --board 4x4:3 --first me --bind 127.0.0.1",
            "X",
            " 1 | X | X |   |   |",
        ),
        ("--position .../.O./..X --first me --solo --level hard --think 50", "X", "| 7 | 8 | X |"),
    ] {
        let mut host = continued(command).start();
        let _guest = (!command.contains("--solo")).then(|| {
            host.await_join_line();
            tttc(&host.port.to_string()).start()
        });
        host.expect(&format!("Game 1: you are {mark}")).expect(row);
    }
}

#[test]
fn a_bad_list_of_moves_or_score_is_refused_with_its_cause() {
    for (args, words) in [
        ("--moves 5,1,5", "move 3 of --moves, \"5\": the square is already taken by X"),
        ("--moves 5,z9", "\"z9\": it is not a square of a 3x3 board"),
        ("--position XX./OO./... --moves 3", "X has already won"),
        ("--score 3-1", "3-1-0"),
        ("--score -1-0-0", "3-1-0"),
    ] {
        ttts(args).start().fails(2, words);
    }
}

#[test]
fn a_match_that_starts_with_one_square_left_tells_its_score_once() {
    let mut host = ttts("--solo --position XOX/XOO/OX. --score 1-0-0").start();
    assert!(!host.until("It's a tie.").contains("Score:"));
    host.expect("Score: you 1, Computer 0, ties 1");
}
