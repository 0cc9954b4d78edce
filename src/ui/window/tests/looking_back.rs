//! The review, taking back an ending, and records.

use std::fs;

use eframe::egui::Key;

use super::launcher::FakeLauncher;
use super::rig::*;
use crate::session::Command;

fn finished() -> Rig {
    let mut rig = Rig::local(EMPTY);
    rig.type_in("12539").shows("Ada wins!").shows("1 2 5 3 9");
    rig
}

#[test]
fn a_review_steps_through_the_game_and_marks_each_mistake() {
    let mistake = "Mistake: O played 2, better was 5 (move 2: a tie became a loss)";
    let mut rig = finished();
    rig.click("Review").until(mistake).shows("Move 2 of 5").shows("Square 9: free");
    rig.shows("Square 2: O, mistake").shows("Square 5: free, better");
    rig.click("Next").shows("Square 5: X").lacks("O, mistake");
    rig.click("First move").shows("Square 1: free");
    assert!(!rig.is_enabled("Back"));
    rig.click("Next mistake").shows("Move 2 of 5");
    rig.click("Last move").click("Back").shows("Move 4 of 5").click(mistake);
    rig.shows("Move 2 of 5").press(Key::ArrowRight).shows("Move 3 of 5").press(Key::ArrowUp);
    rig.shows("The start").click("Done").shows("Square 9: X").shows("Play again?");
    rig.ctrl(Key::R).until(mistake).press(Key::Escape).lacks(mistake);
}

#[test]
fn a_click_on_a_listed_move_shows_that_position() {
    let mut rig = finished();
    rig.click("Review").until("Move 2: O at 2, a mistake").click("Move 3: X at 5");
    rig.shows("Move 3 of 5").shows("Square 5: X").shows("Square 3: free");
}

#[test]
fn a_large_board_can_number_its_marks() {
    finished().lacks("Number the marks");
    let mut rig = Rig::local(LARGER);
    rig.click("Square c3: free").click("Square a1: free").lacks("move 2");
    rig.click("Number the marks").shows("Square c3: X, move 1").shows("Square a1: O, move 2");
}

#[test]
fn a_long_review_shows_its_progress_and_can_be_stopped() {
    let mut rig = Rig::at_start_with(FakeLauncher { is_coach_idle: true, ..Default::default() });
    rig.click("Host a game").click("Host").joined_by("Bob").type_in("5\n").bob(Command::Concede);
    rig.ctrl(Key::R).shows("Reviewing: 0 of 1").shows("Progress").click("Stop").lacks("Reviewing");
}

#[test]
fn undo_takes_back_an_ending_and_its_point() {
    finished().shows("1 : 0").click("Undo").shows("0 : 0").board_is("XOO/.X./...");
}

#[test]
fn the_last_game_can_be_reviewed_after_the_other_player_has_left() {
    let mut rig = Rig::playing(EMPTY);
    rig.type_in("1\n").bob_plays("2").type_in("5\n").bob_plays("3").type_in("9\n");
    rig.bob(Command::Leave).shows("Bob has left.").click("Review").until("Move 2 of 5");
    rig.click("Next").shows("Move 3 of 5").click("Done").shows("Square 9: X");
}

#[test]
fn a_game_is_saved_without_replacing_a_file_and_opens_again_at_its_end() {
    let mut rig = finished();
    let path = rig.folder.path().join("my game.sgf").display().to_string();
    rig.click("Save").paste(&path).press(Key::Enter).shows(&format!("Saved {path}"));
    let written = fs::read(&path).unwrap();
    rig.click("Undo").ctrl(Key::S).paste(&path).press(Key::Enter).shows("already exists");
    assert_eq!(fs::read(&path).unwrap(), written);

    let mut fresh = Rig::at_start();
    fresh.click("Two at this machine").click("Open a record…").paste(&path).press(Key::Enter);
    fresh.shows("Player 1 wins!").shows("0 : 0").board_is("XOO/.X./..X");
}

#[test]
fn a_file_that_is_no_record_is_explained_where_it_was_named() {
    let mut rig = Rig::at_start();
    let path = rig.folder.path().join("moves.txt");
    rig.click("Open a record…")
        .paste(path.to_str().unwrap())
        .press(Key::Enter)
        .shows("No such file");
    fs::write(&path, "h8 h8").unwrap();
    rig.click("Open").shows("already taken").click("Cancel").lacks("already taken");
    assert!(rig.launcher.borrow().configs.is_empty());
}
