//! `moves`, `review`, and `undo` after a game.

use crate::support::*;

#[test]
fn a_review_comes_after_the_game_and_names_the_mistake() {
    let (mut host, mut guest) = ttts("").pair();
    host.line("review").expect("only after the game").line("moves").expect("Moves: none");
    play(&mut host, &mut guest, "1 2 5 9 7 4 3");
    guest.expect(AGAIN).send("review\nundo\n");
    let mistake = "Mistake: O played 2, better was 5 (move 2: a tie became a loss)";
    assert_eq!(guest.until(AGAIN), format!("\nMoves: 1 2 5 9 7 4 3\n{mistake}\n"));
    guest.expect("cannot be taken back");
}

#[test]
fn a_perfect_game_has_no_mistakes() {
    let mut both = ttts("--local --moves 5,1,2,8,4,6,3").start();
    both.send("7\nreview\n").expect("Moves: 5 1 2 8 4 6 3 7 9\nNo mistakes.\n").expect(AGAIN);
}

#[test]
fn undo_takes_back_each_kind_of_ending_with_its_point() {
    for (args, ending, moves_left) in [
        ("--solo --moves 1,4,2,5", "3", "1 4 2 5"),
        ("--solo --moves 1,4,2,5", "9", "1 4 2 5"),
        ("--solo --moves 1,4,2,5", "c", "1 4 2 5"),
        ("--solo --moves 5,1,2,8,4,6", "3", "5 1 2 8 4 6"),
        ("--solo --moves 5,1,2,8,4,6,3 --first you", "7", "5 1 2 8 4 6 3"),
        ("--local --moves 1,4,2,5,9", "6", "1 4 2 5 9"),
        ("--local --moves 5,1,2,8,4,6,3", "7", "5 1 2 8 4 6 3"),
        ("--local --moves 5", "c", "5"),
    ] {
        let mut game = ttts(args).args("--level hard --score 1-2-3").start();
        game.line(ending).expect(AGAIN).send("undo\nmoves\n").expect("ending is taken back");
        game.expect("Score: ")
            .expect(" 1, ")
            .expect(" 2, ties 3\n")
            .expect(&format!("Moves: {moves_left}\n"));
        assert!(!game.out.text().contains("Waiting for an answer"));
    }
}

#[test]
fn a_hint_after_the_game_points_to_the_review() {
    ttts("--solo --moves 1,4,2,5").start().send("3\nhint\n").expect(AGAIN).expect("review");
}
