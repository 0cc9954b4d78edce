//! `--local`.

use crate::support::*;

#[test]
fn two_people_take_turns_and_one_yes_starts_the_next_game() {
    let mut both = ttts("--local --names Ann,Bo").start();
    both.send("1\n4\n2\n5\n9\n6\ny\nc\nn\n").expect("Ann's move (X)").expect("Bo's move (O)");
    both.expect("Bo wins!\nScore: Ann 0, Bo 1, ties 0\nPlay again? (y/n)\n")
        .expect("Game 2: Ann is X");
    both.expect("Ann conceded.\nBo wins!\nScore: Ann 0, Bo 2, ties 0").exits(0);
    assert!(!both.out.text().contains("Hosting") && !both.out.text().contains("Waiting"));
}

#[test]
fn undo_takes_back_one_move_and_new_starts_afresh_with_no_question() {
    let mut both = ttts("--local --first you").start();
    both.line("undo").expect("no move to take back").expect("Player 2's move (X)");
    both.send("5\n1\nundo\nmoves\n")
        .expect("taken back")
        .expect("Player 1's move (O)")
        .expect("Moves: 5\n");
    both.line("new 4 me").expect("Game 1: Player 1 is X").line("d4").expect("X plays d4");
    both.input = None;
    both.expect("Continue with: ttts --resume ").exits(0);
    assert!(!both.out.text().contains("Accept?"));
}
