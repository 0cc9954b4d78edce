//! The controls of a match.

use std::time::Duration;

use eframe::egui::{Key, UserAttentionType, ViewportCommand, ViewportId};

use super::rig::*;
use crate::computer::Level;
use crate::game::{Offer, Prompt, Seat};
use crate::player::Frontend;
use crate::session::{Command, Ending, LinkError};

#[test]
fn before_the_game_it_shows_how_to_join_and_dots() {
    let mut rig = Rig::waiting(EMPTY);
    rig.shows("Hosting on attic, port 4000").lacks("QR code").lacks("Undo");
    rig.click("Copy the command").shows("Copied").pause(3.0).lacks("Copied");
    assert_eq!(rig.copied, ["tttc -m attic 4000"]);
    for _ in 0..2 {
        let player = &mut rig.current().bridge;
        player.handle_timeout(player.deadline().unwrap());
    }
    rig.settle().shows("Waiting for a player to join..");
}

#[test]
fn a_click_plays_or_says_why_not() {
    let mut rig = Rig::playing(EMPTY);
    rig.shows("Ada (you)").shows("Bob").shows("Your move").click("Square 5: free");
    rig.shows("Waiting for the other player's turn").click("Square 1: free").shows("Not your turn");
    rig.bob_plays("1").lacks("Not your turn").click("Square 1: O").shows("already taken");
    rig.board_is("O../.X./...").shows("5 1");
}

#[test]
fn the_result_and_playing_again_are_side_by_side_under_the_board() {
    let mut rig = Rig::playing(WON_IN_ONE);
    let square = rig.node("Square 9: free").rect();
    rig.type_in("3\n").shows("1 : 0").bob(Command::Answer(true)).shows("Bob is ready");
    let question = rig.node("Play again?").rect();
    assert!(question.top() > square.bottom());
    assert_eq!(rig.node("Square 9: free").rect(), square);
    rig.shows("You win!").click("Yes").shows("Game 2: you are O").board_is(EMPTY);
    rig.bob(Command::Concede).shows("Bob conceded").press(Key::Enter).shows("You offered another");
}

#[test]
fn after_a_change_of_board_the_cursor_is_at_the_centre() {
    let mut rig = Rig::playing(EMPTY);
    rig.press(Key::ArrowUp).ctrl(Key::N).click("Gomoku, 15×15").press(Key::Enter);
    rig.bob(Command::Answer(true)).press(Key::Enter).shows("Square h8: X");
}

#[test]
fn help_has_the_table_of_squares_and_closes_in_every_way() {
    let mut rig = Rig::playing(EMPTY);
    rig.click("Help").shows("3 in a line");
    let [one, three, nine] = ["Name 1", "Name 3", "Name 9"].map(|name| rig.node(name).rect().min);
    assert!(one.y == three.y && one.x < three.x && three.x == nine.x && three.y < nine.y);
    rig.click("Close").lacks("How to play");
    for closes in [Key::Escape, Key::Enter] {
        rig.press(Key::F1).shows("How to play").press(closes).lacks("How to play");
    }
    Rig::playing(LARGER).press(Key::F1).shows("Name c3").shows("to e5");
}

#[test]
fn a_new_game_is_offered_with_the_chosen_board_and_starter() {
    let mut rig = Rig::playing(EMPTY);
    rig.click("New game").click("Cancel").lacks("Who starts");
    rig.click("New game").click("Four in a line, 5×5").click("Bob").click("Offer");
    rig.shows("Waiting for an answer").shows("You offered a new game: 5x5");
    let offer = Offer::NewGame { shape: "5x5:4".parse().unwrap(), x: Seat::Guest };
    assert_eq!(rig.game().prompt(), Prompt::Accept(offer));
    rig.bob(Command::Answer(true)).shows("Square e5: free");
}

#[test]
fn undo_is_offered_declined_and_accepted() {
    let mut rig = Rig::playing(EMPTY);
    rig.type_in("5\n").click("Undo").shows("You asked to take back your move at 5");
    rig.bob(Command::Answer(false)).shows("Bob declined").bob_plays("1");
    rig.bob(Command::Offer(Offer::Takeback)).shows("their move at 1").shows("Accept?").click("No");
    rig.board_is("O../.X./...").bob(Command::Offer(Offer::Takeback)).type_in("y\n");
    rig.board_is(".../.X./...").ctrl(Key::Z).bob(Command::Answer(true)).board_is(EMPTY);
}

#[test]
fn a_button_that_cannot_work_is_disabled() {
    let enabled =
        |rig: &mut Rig| ["Concede", "Undo", "New game", "Review"].map(|b| rig.is_enabled(b));
    let mut rig = Rig::playing(WON_IN_ONE);
    assert_eq!(enabled(&mut rig), [true, false, true, false]);
    assert_eq!(enabled(rig.type_in("9\n")), [false, true, true, false]);
    assert_eq!(enabled(rig.click("Undo")), [false; 4]);
    assert_eq!(enabled(rig.bob(Command::Answer(false)).bob_plays("6")), [false, false, true, true]);
}

#[test]
fn arrows_and_enter_play_on_any_board() {
    let mut rig = Rig::playing(LARGER);
    rig.press(Key::Enter).press(Key::Enter).board_is(LARGER);
    for key in [Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::ArrowRight, Key::ArrowDown] {
        rig.press(key);
    }
    rig.shows("Chosen: Square d2: free").press(Key::Enter).shows("Square d2: X");
    rig.press(Key::ArrowLeft).bob_plays("a1").press(Key::Enter).shows("Square c2: X");
}

#[test]
fn solo_play_has_hints_and_a_level_but_no_chat() {
    Rig::playing(EMPTY).lacks("Hint").lacks("Medium");
    Rig::solo(WON_IN_ONE).ctrl(Key::H).until("Hint: 3");
    let mut rig = Rig::solo(WON_IN_ONE);
    rig.lacks("Chat").click("Hint").until("Hint: 3").shows("Square 3: free, hint");
    rig.click("Hard").shows(&format!("Level: {}", Level::Hard)).board_is(WON_IN_ONE);
    rig.click("Help").lacks("offer").lacks("chat");
}

#[test]
fn two_at_one_machine_take_turns_and_are_asked_before_a_game_is_dropped() {
    let mut rig = Rig::local(WON_IN_ONE);
    rig.lacks("(you)").lacks("Chat").shows("Ada's move").type_in("9").shows("Bo's move");
    rig.type_in("6").shows("Bo wins!").shows("0 : 1").ctrl(Key::Z).shows("0 : 0");
    rig.ctrl(Key::N).press(Key::Enter).shows("Really start afresh?");
    rig.press(Key::Enter).lacks("Really").board_is("XX./OO./..X");
    rig.click("New game").click("Start").click("Yes").board_is(EMPTY);
}

#[test]
fn yes_is_left_of_no_wherever_they_are() {
    let mut again = Rig::playing(WON_IN_ONE);
    again.type_in("3\n");
    let mut offer = Rig::playing(EMPTY);
    offer.type_in("5\n").bob_plays("1").bob(Command::Offer(Offer::Takeback));
    let mut concede = Rig::playing(EMPTY);
    concede.click("Concede");
    let mut quit = Rig::solo(EMPTY);
    quit.type_in("q");
    for rig in [again, offer, concede, quit] {
        assert!(rig.node("Yes").rect().right() < rig.node("No").rect().left());
    }
}

#[test]
fn quit_asks_first_says_goodbye_and_goes_to_the_start_screen() {
    let mut rig = Rig::playing(EMPTY);
    rig.click("Quit").shows("Really quit?").type_in("n").lacks("Really");
    rig.click("Quit").click("Yes").shows("Play the computer");
    assert_eq!(rig.current().bob.as_ref().unwrap().ending(), Some(&Ending::PeerLeft));
    assert!(!rig.has_closed());
}

#[test]
fn a_finished_match_has_one_way_on_and_one_way_out() {
    let mut broken_off = Rig::playing(EMPTY);
    broken_off.type_in("5\n").link_breaks(LinkError::Closed).shows("Bob has left.");
    let mut ended = Rig::local(WON_IN_ONE);
    ended.type_in("3").click("No").shows("The match is over");
    let mut guest = Rig::at_start();
    guest.click("Join a game").click("Address of the game").type_in("4000\n").bob(Command::Leave);
    for (mut rig, way_on) in
        [(broken_off, "Continue"), (ended, "Play again"), (guest, "Join again")]
    {
        let mut buttons = rig.button_labels();
        buttons.retain(|label| !label.starts_with("Square"));
        buttons.sort();
        let mut expected = [way_on, "Start screen", "Review", "Save", "Help", "Settings"];
        expected.sort_unstable();
        assert_eq!(buttons, expected);
        rig.lacks("ttts").click("Start screen").shows("Play the computer");
    }
}

#[test]
fn a_click_on_a_board_that_has_since_changed_is_not_played() {
    let mut rig = Rig::playing(EMPTY);
    let corner = rig.type_in("5\n").node("Square 9: free").rect().center();
    rig.window.hover_at(corner);
    rig.window.drag_at(corner);
    rig.frames(1).bob_plays("1");
    rig.window.drop_at(corner);
    rig.settle().shows("The game changed").board_is("O../.X./...");
}

#[test]
fn the_rest_of_a_double_or_triple_click_does_not_hit_what_the_first_brought_up() {
    let mut rig = Rig::playing(WON_IN_ONE);
    let no = rig.type_in("3\n").node("No").rect().center();
    rig.click("No");
    assert!(rig.node("Start screen").rect().contains(no));
    for _ in 0..2 {
        rig.window.drag_at(no);
        rig.window.drop_at(no);
        rig.settle().shows("The match is over");
    }
}

#[test]
fn a_screen_reader_can_play_and_is_told_what_happens() {
    let mut rig = Rig::playing(WON_IN_ONE);
    rig.node("Square 9: free").click_accesskit();
    rig.settle().bob(Command::Say("Oops".into())).bob_plays("6");
    rig.shows("Square 4: O, winning line").shows("Square 9: X");
    assert_eq!(rig.announcements(), ["You lose. Play again?", "Bob says: Oops", "O plays 6"]);
    assert!(!rig.button_labels().contains(&String::new()));
    assert!(!Rig::at_start().button_labels().contains(&String::new()));
}

#[test]
fn the_first_tab_goes_to_what_is_asked_and_not_to_quit() {
    let mut rig = Rig::playing(WON_IN_ONE);
    assert!(rig.type_in("3\n").press(Key::Tab).node("No").is_focused());
    assert!(rig.press(Key::Tab).node("Yes").is_focused());
    assert!(Rig::playing(EMPTY).press(Key::Tab).node("New game").is_focused());
    assert!(Rig::at_start().press(Key::Tab).node("Play the computer").is_focused());
}

#[test]
fn the_title_tells_the_turn_and_only_an_unfocused_window_asks_for_attention() {
    let title = |rig: &Rig| {
        rig.asked.iter().rev().find_map(|command| match command {
            ViewportCommand::Title(title) => Some(title.clone()),
            _ => None,
        })
    };
    let calls = |rig: &mut Rig| {
        let asked = rig.asked.iter();
        asked.filter(|command| matches!(command, ViewportCommand::RequestUserAttention(_))).count()
    };
    let mut rig = Rig::playing(EMPTY);
    assert_eq!(title(&rig).unwrap(), "Your move – Tic-tac-toe");
    assert_eq!(title(rig.type_in("5\n")).unwrap(), "Tic-tac-toe");
    assert_eq!(calls(rig.bob_plays("1").type_in("2\n")), 0);
    rig.window.input_mut().viewports.entry(ViewportId::ROOT).or_default().focused = Some(false);
    assert_eq!(calls(rig.settle()), 0);
    assert_eq!(calls(rig.bob_plays("8")), 1);
    assert_eq!(calls(rig.bob(Command::Say("Well?".into()))), 2);
    rig.window.input_mut().viewports.entry(ViewportId::ROOT).or_default().focused = Some(true);
    assert_eq!(calls(rig.settle()), 3);
    assert!(rig.asked.contains(&ViewportCommand::RequestUserAttention(UserAttentionType::Reset)));
}

#[test]
fn an_idle_window_asks_for_no_repaint() {
    let is_idle = |rig: &mut Rig| {
        rig.window.remove_cursor();
        rig.pause(3.0).window.run();
        rig.window.output().viewport_output[&ViewportId::ROOT].repaint_delay == Duration::MAX
    };
    assert!(is_idle(Rig::at_start().click("Join a game")));
    assert!(is_idle(Rig::playing(EMPTY).type_in("5\n").click("Chat")));
}
