//! Other boards, marks, and who starts.

use std::collections::HashSet;

use crate::support::*;

#[test]
fn the_largest_board_is_labelled_and_its_help_follows_it() {
    let (mut host, mut guest) = ttts("--board 19").pair();
    let help = host.line("h").expect("..  s19\n").until(MY_MOVE);
    assert!(help.contains("5 or more") && help.contains("a1 to s19"), "{help}");
    play(&mut host, &mut guest, "o19 a1 p18 a2 r16 a3 s15 a4 q17");
    host.expect("You win!");
    guest.expect("You lose.");
    assert!(host.out.text().lines().all(|line| line.len() <= 80));
}

#[test]
fn conceding_asks_first_where_c_is_a_column() {
    let (mut host, mut guest) = ttts("--board 4").tty().pair();
    host.send("c\nn\n").expect("Really concede? (y/n)");
    play(&mut host, &mut guest, "c3");
    assert!(!host.line("c").until("Not your turn").contains("Really"));
    guest.send("c\ny\n");
    host.expect("conceded").expect("You win!");
}

#[test]
fn marks_are_this_ends_own_and_leave_the_phrases_alone() {
    for (marks, row) in [
        ("✕◯", "| ✕ | ◯ | 3 |"),
        ("🐱🐶", "| 🐱 | 🐶 | 3  |"),
        ("big", "|   █   | █   █ |   3   |"),
    ] {
        let (mut host, mut guest) = ttts("--marks").arg(marks).pair();
        play(&mut host, &mut guest, "1 2");
        host.expect(row).line("board").expect(row).expect("Score: you 0");
        guest.expect("| X | O | 3 |");
    }
}

#[test]
fn the_first_x_is_chosen_or_tossed_for() {
    assert_eq!(ttts("--first you").pair().1.until(","), "X");
    let toss = |seed| ttts(&format!("--first coin --seed {seed}")).pair().0.until(",");
    assert_eq!((0..10).map(toss).collect::<HashSet<_>>().len(), 2);
}
