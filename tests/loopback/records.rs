//! `save`, `--load` and `--moves`.

use std::fs::{self, File};

use crate::support::*;

/// X has won on 3x3.
const WON: &str = "1. 1 4 2. 2 5 3. 3 1-0\r\n";

/// An account whose current folder holds `text`, as `game.txt`.
fn with_file(text: &str) -> Account {
    let account = Account::default();
    fs::write(account.home().join("game.txt"), text).unwrap();
    account
}

#[test]
fn what_is_saved_loads_back_and_can_be_taken_back_to_its_position() {
    let account = Account::default();
    let mut both = ttts("--local --board 4:3 --position X.../..../..../...O");
    both = both.account(&account);
    both.start().send("b1\na4\nsave Our  Game.SGF\n").expect("Saved Our  Game.SGF\n");

    let mut again = ttts("--local --load").arg("Our  Game.SGF").account(&account).start();
    again.line("moves").expect("3 in a line").expect("Moves: b1 a4\n");
    again.send("undo\nundo\nundo\n").expect("no move to take back");
    again.line("d4").expect("already taken by O");
}

#[test]
fn save_picks_a_new_name_and_never_replaces_a_file() {
    let account = with_file("mine");
    let mut both = ttts("--local").account(&account).start();
    both.send("save\nsave\n").expect("Saved game.sgf\n").expect("Saved game-2.sgf\n");
    both.line("save game.txt").expect("game.txt already exists");
    both.line("save no/folder.sgf").expect("Cannot write no/folder.sgf");
    both.line("5").expect("X plays 5");
    assert_eq!(fs::read_to_string(account.home().join("game.txt")).unwrap(), "mine");
}

#[test]
fn a_guest_saves_the_game_with_each_name_on_its_side() {
    let mut host = ttts("--name Ann").host();
    let account = Account::default();
    let mut guest = tttc(&format!("{} --name Bo", host.port)).account(&account).start();
    play(&mut host, &mut guest, "5");
    guest.send("c\nsave\n").expect("Saved game.sgf");
    let sgf = fs::read_to_string(account.home().join("game.sgf")).unwrap();
    assert!(sgf.ends_with("PB[Ann]PW[Bo]RE[B+R]\n;B[bb])\n"), "{sgf}");

    let mut again = ttts("--local --names Ann,Bo --load game.sgf").account(&account).start();
    again.expect("Bo conceded.\nAnn wins!");
}

#[test]
fn a_finished_game_opens_at_its_end_and_counts_only_if_it_is_played_again() {
    for (role, result) in [("--solo", "You win!"), ("--local", "Player 1 wins!")] {
        let launch = ttts(role).args("--load game.txt --score 2-1-0");
        let mut game = launch.account(&with_file(WON)).start();
        game.expect("Game 4").expect("| X | X | X |").expect(result);
        game.expect("Score: ").expect(" 2, ").expect(" 1, ties 0\n").expect(AGAIN);
        game.line("review").expect("Moves: 1 4 2 5 3\n").expect("Mistake: O played 4");
        game.line("undo").expect("Score: ").expect(" 2, ").expect(" 1, ties 0\n");
        game.line("3").expect(result).expect("Score: ").expect(" 3, ");
    }
}

#[test]
fn the_game_after_a_loaded_one_is_the_first_that_counts() {
    for role in ["--solo", "--local"] {
        let mut game = ttts(role).args("--load game.txt").account(&with_file(WON)).start();
        game.expect("Game 1").expect(AGAIN).line("y").expect("Game 1");
    }
}

#[test]
fn a_finished_game_cannot_be_hosted() {
    ttts("--load game.txt").account(&with_file(WON)).start().fails(2, "already won");
    ttts("--moves 5,1,2,8,4,6,3,7,9").start().fails(2, "already a tie");
}

#[test]
fn a_record_that_goes_on_opens_at_its_first_line() {
    let mut both = ttts("--local --load game.txt").account(&with_file("1 4 2 5 3 6 7")).start();
    both.expect("wins!").expect("more moves").line("moves").expect("Moves: 1 4 2 5 3\n");
}

#[test]
fn a_record_on_stdin_is_hosted_on_the_largest_board() {
    let account = with_file("Piskvorky 20x20, 7:7, 0\r\n20,20,0\r\n1,1,5\r\n-1\r\n");
    let file = File::open(account.home().join("game.txt")).unwrap();
    let host = ttts("--load - --bot").stdin(file).host();
    let mut guest = tttc(&host.port.to_string()).start();
    guest.expect("20x20").line("moves").expect("Moves: t20 a1 ");
}

#[test]
fn a_bad_record_is_refused_with_its_name_and_its_move() {
    let account = with_file("h8 i9 h8");
    let refusal = "cannot load game.txt: move 3, \"h8\": the square is already taken by X";
    ttts("--local --load game.txt").account(&account).start().fails(2, refusal);
    ttts("--local --load gone.sgf").start().fails(2, "gone.sgf");
    ttts("--local --board 15 --moves").arg("1 h8 i9 2 j10").start().fails(2, "number");
}
