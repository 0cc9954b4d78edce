//! Starting from a position, moves and a score, as the `Continue with:` lines of release 1 do.

use crate::support::*;

/// Runs a stored command line as a shell would.
fn stored(line: &str) -> Launch {
    Launch::new("sh", "-c").arg(&format!("exec '{TTTS}' {line}"))
}

#[test]
fn a_position_may_start_with_a_hyphen_and_its_last_square_is_played_at_once() {
    let (mut host, mut guest) = ttts("--position -ox/oxx/oxo --board 3").pair();
    host.expect("X plays 1").expect("It's a tie.");
    guest.expect("X plays 1").expect("It's a tie.");
}

#[test]
fn the_lines_that_release_1_0_printed_still_open() {
    for (line, mark, row) in [
        ("--position X.O/.X./... --first you", "O", "| X | 2 | O |"),
        (
            "--position XX../O.../..../.... --board 4x4:3 --first me --bind 127.0.0.1",
            "X",
            " 1 | X | X |   |   |",
        ),
        ("--position .../.O./..X --first me --solo --level hard --think 50", "X", "| 7 | 8 | X |"),
    ] {
        let mut host = stored(line).start();
        let _guest = (!line.contains("--solo")).then(|| {
            host.await_join_line();
            tttc(&host.port.to_string()).start()
        });
        host.expect(&format!("Game 1: you are {mark}")).expect(row);
    }
}

#[test]
fn a_hosts_line_from_release_1_1_opens_whole() {
    let mut host = stored(
        r"--moves 5,1 --score 3-1-2 --first me --port 0 --bind 127.0.0.1 --stay --web \
          --name 'Ada O'\''Neil' '--marks=-*' --no-lan --plain --no-mouse",
    )
    .host();
    let mut guest = tttc(&host.port.to_string()).start();
    guest.expect("Game 7: you are O").expect("Score: you 1, Ada O'Neil 3, ties 2");
    host.expect("Game 7: you are X").expect("| * | 2 | 3 |").line("undo");
    guest.expect("take back their move at 5").expect(ACCEPT);
}

#[test]
fn the_lines_of_release_1_1_with_no_network_open_whole() {
    let mut both = stored(
        "--position X.../O.../..../.... --board 4x4:3 --moves b2,c3 --score 0-1-0 --first you \
         --local --names 'Ann B,Bo'",
    )
    .start();
    both.expect("Game 2").expect("Score: Ann B 0, Bo 1, ties 0").expect("Bo's move (X)");
    both.line("moves").expect("Moves: b2 c3\n");

    let mut solo = stored("--board 19 --moves j10,k11 --first me --solo --level easy").start();
    solo.line("moves").expect("Game 1: you are X").expect("Moves: j10 k11\n");
}

#[test]
fn a_bad_list_of_moves_or_score_is_refused_with_its_cause() {
    for (args, words) in [
        ("--moves 5,1,5", "--moves: move 3, \"5\": the square is already taken by X"),
        ("--moves 5,z9", "z9"),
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

#[test]
fn after_a_record_on_stdin_the_keys_come_from_the_terminal() {
    let line = format!("echo 5 1 | '{TTTS}' --local --load -");
    Launch::new("sh", "-c")
        .arg(&line)
        .tty()
        .start()
        .expect("move (X)")
        .line("9")
        .expect("X plays 9");
}
