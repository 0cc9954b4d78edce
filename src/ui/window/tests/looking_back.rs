//! The review, and taking back an ending.

use eframe::egui::Key;

use super::rig::*;
use crate::game::Opponent;
use crate::session::Command;

fn finished() -> Rig {
    let mut rig = Rig::given(EMPTY, Opponent::Local);
    rig.type_in("12539").shows("Ada wins!").shows("4  O plays 3");
    rig
}

#[test]
fn a_review_steps_through_the_game_and_marks_each_mistake() {
    let mistake = "Mistake: O played 2, better was 5 (move 2: a tie became a loss)";
    let mut rig = finished();
    rig.click("Review").until(mistake).shows("Move 2 of 5").shows("Square 9: free");
    rig.shows("Square 2: O, mistake").shows("Square 5: free, better");
    rig.click("Next move").shows("Square 5: X").lacks(", mistake");
    rig.click("First move").shows("Square 1: free");
    assert!(!rig.is_enabled("Previous move"));
    rig.click("Last move").click("Previous move").shows("Move 4 of 5").click(mistake);
    rig.shows("Move 2 of 5").press(Key::ArrowRight).shows("Move 3 of 5").press(Key::ArrowUp);
    rig.shows("The start").click("Done").shows("Square 9: X").shows("Play again?");
    rig.ctrl(Key::R).until(mistake).press(Key::Escape).lacks(mistake);
}

#[test]
fn a_long_review_shows_its_progress_and_can_be_stopped() {
    let mut rig = Rig::at_start();
    rig.back.borrow_mut().stalled = true;
    rig.click("Host a game").click("Host").bob_joins().type_in("5").bob(Command::Concede);
    rig.ctrl(Key::R).shows("Reviewing: 0 of 1").click("Stop").lacks("Reviewing");
}

#[test]
fn undo_takes_back_an_ending_and_its_point() {
    finished().shows("1 : 0").click("Undo").shows("0 : 0").board_is("XOO/.X./...");
}

#[test]
fn the_last_game_can_be_reviewed_after_the_other_player_has_left() {
    let mut rig = Rig::playing(EMPTY);
    rig.type_in("1").bob_plays("2").type_in("5").bob_plays("3").type_in("9").bob(Command::Leave);
    rig.shows("Bob has left.").click("Review").until("Move 2 of 5").click("Next move");
    rig.shows("Move 3 of 5").click("Done").shows("Square 9: X");
}
