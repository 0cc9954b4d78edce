//! No stray key or click costs a game or the match.

use eframe::egui::{Event, Key, Modifiers};

use super::rig::*;
use crate::board::Square;
use crate::game::Opponent;
use crate::game::Prompt;
use crate::session::Command;

const SENTENCES: [&str; 9] = [
    "nice one\n",
    "no way, best of 3?\n",
    "cy\n",
    "c y \n",
    "fancy a quick one\n",
    "quay\n",
    "Iraq\n",
    "hey, lucky\n",
    "music\n\n",
];

#[track_caller]
fn assert_unharmed(rig: &mut Rig, typed: &str) {
    let before = rig.game();
    rig.type_in(typed).pause(1.0).press(Key::Escape);
    assert!(rig.game() == before, "{typed:?} changed the game");
    assert!(!rig.has_closed() && rig.stage().mine.ending().is_none(), "{typed:?} ended the match");
}

#[test]
fn a_sentence_changes_nothing_on_a_turn_at_an_offer_or_after_a_game() {
    let (mut turn, mut offer) = (Rig::playing(EMPTY), Rig::playing(EMPTY));
    let afresh = offer.type_in("5").game().new_game(None, None);
    offer.bob(Command::Offer(afresh)).shows("Accept?");
    let mut over = Rig::playing(WON_IN_ONE);
    over.click("Square 3: free");
    for sentence in SENTENCES {
        assert_unharmed(&mut turn, sentence);
        assert_unharmed(&mut offer, sentence);
        assert_unharmed(&mut over, sentence.trim_end());
    }
    assert_unharmed(&mut offer, "you wish\n");
}

#[test]
fn no_typing_at_any_speed_concedes() {
    let (mut rig, mut random) = (Rig::playing(LARGER), fastrand::Rng::with_seed(1));
    for _ in 0..300 {
        rig.type_in(&char::from(*random.choice(b"cccyyyn e\n").unwrap()).to_string());
        if random.bool() {
            rig.pause(1.0);
        }
        assert_eq!(rig.game().verdict(), None);
        if rig.game().prompt() == Prompt::Move {
            rig.bob(Command::Offer(rig.game().new_game(None, None))).click("Yes");
        }
    }
}

#[test]
fn conceding_is_confirmed_by_a_click_or_by_tab_and_enter() {
    Rig::playing(EMPTY)
        .click("Concede")
        .shows("Really concede?")
        .click("Yes")
        .shows("You conceded");
    let mut rig = Rig::playing(EMPTY);
    rig.type_in("c").press(Key::Enter).lacks("Really").lacks("conceded").type_in("cy");
    rig.shows("Really concede?").press(Key::Tab).press(Key::Enter).shows("You conceded");
}

#[test]
fn q_then_y_quits_only_with_no_other_key_between() {
    let mut rig = Rig::playing(EMPTY);
    for between in [Key::Tab, Key::ArrowLeft, Key::Backspace, Key::Enter, Key::Escape] {
        assert!(!rig.type_in("q").press(between).type_in("y").has_closed(), "{between:?}");
        rig.press(Key::Escape).pause(1.0);
    }
    assert!(!rig.type_in("q y quy q5y").has_closed());
    assert!(!rig.type_in("q").ctrl(Key::N).type_in("y").has_closed());
    // Both keys come within one frame.
    rig.window.input_mut().events.push(Event::Text("q".into()));
    assert!(!rig.press(Key::Tab).type_in("y").has_closed());
    assert!(rig.type_in("q").pause(9.0).type_in("y").has_closed());

    let mut rig = Rig::playing(EMPTY);
    assert!(!rig.bob(Command::Leave).type_in("quite so").has_closed());
    assert!(rig.type_in("qy").has_closed());
}

#[test]
fn a_no_to_playing_again_ends_the_match_and_leaves_the_window_open() {
    for no in ["n", "n\n"] {
        let mut rig = Rig::playing(WON_IN_ONE);
        rig.type_in("3").type_in(no).pause(0.5).shows("The match is over").shows("Score: you 1");
        assert!(rig.stage().bob.as_ref().unwrap().ending().is_some() && !rig.has_closed());
    }
}

#[test]
fn a_sentence_that_starts_with_y_does_not_confirm_quitting() {
    let mut rig = Rig::playing(EMPTY);
    assert!(!rig.click("Quit").type_in("you got me").shows("press Ctrl+T").has_closed());
    assert!(!rig.pause(1.0).lacks("press Ctrl+T").type_in("qyes").has_closed());
    assert!(rig.click("Quit").type_in("y").has_closed());
}

#[test]
fn a_no_that_slow_typing_gave_does_not_cost_the_score() {
    let mut rig = Rig::given(WON_IN_ONE, Opponent::Local);
    rig.type_in("3");
    for letter in ["n", "i", "\n"] {
        rig.pause(1.1).type_in(letter);
    }
    rig.shows("1 : 0").shows("Bo's move").board_is(EMPTY);
}

#[test]
fn an_enter_that_follows_a_command_out_of_habit_does_nothing_more() {
    let mut rig = Rig::given(WON_IN_ONE, Opponent::Local);
    rig.press(Key::ArrowDown).type_in("3\n").shows("Ada wins!").type_in("y\n").board_is(EMPTY);
    let mut rig = Rig::playing(WON_IN_ONE);
    rig.type_in("3n").pause(0.5).press(Key::Enter).shows("The match is over");
}

#[test]
fn a_refused_c_does_not_swallow_a_later_move() {
    let mut rig = Rig::playing(EMPTY);
    rig.type_in("5c").shows("Not your turn").pause(1.0).bob_plays("1");
    rig.type_in("9").board_is("O../.X./..X");
}

#[test]
fn the_rest_of_a_sentence_stays_in_the_chat_box_when_the_match_ends() {
    let mut rig = Rig::playing(EMPTY);
    rig.click("Chat").type_in("be ").bob(Command::Leave).type_in("qy\n").shows("Bob has left.");
    assert_eq!(rig.node("Chat").value().unwrap(), "be qy");
    assert!(!rig.has_closed());
}

#[test]
fn a_click_on_a_board_that_has_since_changed_is_not_played() {
    let mut rig = Rig::playing(EMPTY);
    let corner = rig.type_in("5").node("Square 9: free").rect().center();
    rig.window.hover_at(corner);
    rig.window.drag_at(corner);
    rig.frames(1).bob(Command::Play(Square { column: 0, row: 0 }));
    rig.window.drop_at(corner);
    rig.settle().shows("The game changed").board_is("O../.X./...");
}

#[test]
fn the_rest_of_a_double_or_triple_click_does_not_hit_what_the_first_brought_up() {
    let mut rig = Rig::playing(WON_IN_ONE);
    let no = rig.type_in("3").node("No").rect().center();
    rig.click("No");
    assert!(rig.node("Start screen").rect().contains(no));
    for _ in 0..2 {
        rig.window.drag_at(no);
        rig.window.drop_at(no);
        rig.settle().shows("The match is over");
    }
}

#[test]
fn a_held_enter_wins_the_game_but_does_not_skip_the_result() {
    let mut rig = Rig::given(WON_IN_ONE, Opponent::Local);
    rig.press(Key::ArrowUp).press(Key::ArrowRight);
    for repeat in [false, true, true] {
        let (key, modifiers) = (Key::Enter, Modifiers::NONE);
        rig.window.event(Event::Key { key, physical_key: None, pressed: true, repeat, modifiers });
        rig.settle().shows("Ada wins!");
    }
}
