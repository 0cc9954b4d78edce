//! Ordinary typing is chat and loses nothing, while the keys that play still work when meant.

use eframe::egui::{Event, Key, Modifiers};

use super::rig::*;
use crate::game::Offer;
use crate::session::{Command, Ending};

const SENTENCES: [&str; 9] = [
    "nice one",
    "no way, best of 3?",
    "5 minutes, then dinner",
    "2 0 to me",
    "you wish",
    "yes",
    "quay",
    "fancy a quick one",
    "hey, lucky",
];

#[test]
fn a_sentence_is_chat_on_a_turn_at_an_offer_and_after_a_game() {
    let turn = Rig::playing(EMPTY);
    let mut offer = Rig::playing(EMPTY);
    offer.type_in("5\n").bob_plays("1").bob(Command::Offer(Offer::Takeback)).shows("Accept?");
    let mut over = Rig::playing(WON_IN_ONE);
    over.click("Square 3: free");
    for mut rig in [turn, offer, over] {
        let before = rig.game();
        for sentence in SENTENCES {
            rig.type_in(sentence).type_in("\n\n");
            assert!(rig.bob_has_read(sentence), "{sentence:?} was lost");
            assert!(rig.game() == before && !rig.has_closed(), "{sentence:?} did more");
        }
    }
}

#[test]
fn a_square_alone_is_shown_and_then_played_by_enter() {
    let mut rig = Rig::playing(EMPTY);
    rig.type_in("5").shows("Enter plays 5").shows("Chosen: Square 5").board_is(EMPTY);
    rig.type_in("\n").board_is(".../.X./...").type_in("1\n").shows("Not your turn");
    assert!(!rig.bob_has_read("5") && !rig.bob_has_read("1"));

    let mut rig = Rig::playing(LARGER);
    assert!(rig.type_in("12\n").board_is(LARGER).bob_has_read("12"));
    rig.type_in("C2\n").shows("Square c2: X");
}

#[test]
fn without_a_chat_box_each_key_acts_at_once() {
    let mut rig = Rig::local(WON_IN_ONE);
    rig.type_in("3").shows("Ada wins!").type_in("y").board_is(EMPTY);
    for sentence in ["nice one\n", "fancy a quay\n", "hey, lucky\n"] {
        assert!(!rig.type_in(sentence).board_is(EMPTY).has_closed(), "{sentence:?}");
    }
}

#[test]
fn a_lone_n_declines_an_offer_but_only_asks_before_ending_the_match() {
    let mut rig = Rig::playing(EMPTY);
    rig.type_in("5\n").bob_plays("1").bob(Command::Offer(Offer::Takeback));
    rig.type_in("n\n").lacks("Accept?").board_is("O../.X./...");

    for (mut rig, keys) in [(Rig::playing(WON_IN_ONE), "3\nn\n"), (Rig::local(WON_IN_ONE), "3n")] {
        rig.type_in(keys).shows("Really quit?").type_in("\n").lacks("Really").shows("Play again?");
        assert_eq!(rig.current().mine.ending(), None);
    }
}

#[test]
fn q_then_y_says_goodbye_and_closes_the_window() {
    for keys in ["qy", "q\ny"] {
        let mut rig = Rig::playing(EMPTY);
        assert!(rig.type_in(keys).has_closed(), "{keys:?}");
        assert_eq!(rig.current().mine.ending(), Some(&Ending::Left));
    }
    assert!(Rig::solo(EMPTY).type_in("qy").has_closed());
    assert!(Rig::waiting(EMPTY).type_in("qy").has_closed());
    assert!(Rig::playing(EMPTY).bob(Command::Leave).type_in("qy").has_closed());
}

#[test]
fn keys_that_come_within_one_frame_mean_what_they_would_apart() {
    let mut rig = Rig::playing(EMPTY);
    for line in ["hi", "5"] {
        rig.stroke(None, Modifiers::NONE, Some(Event::Text(line.into())));
        rig.stroke(Some(Key::Enter), Modifiers::NONE, None);
    }
    assert!(rig.settle().board_is(".../.X./...").bob_has_read("hi"));

    let mut rig = Rig::solo(EMPTY);
    rig.window.input_mut().events.extend(["q", "y"].map(|key| Event::Text(key.into())));
    assert!(rig.settle().has_closed());
}

#[test]
fn a_draft_outlives_a_click_and_a_line_that_cannot_be_sent_stays() {
    let mut rig = Rig::playing(EMPTY);
    rig.type_in("wat").click("Square 5: free").type_in("ch").click("Square 5: X").type_in("\n");
    assert!(rig.bob_has_read("watch"));

    rig.paste(&"x".repeat(241)).press(Key::Enter).shows("too long");
    rig.press(Key::Backspace).lacks("too long").press(Key::Enter);
    assert!(rig.bob_has_read(&"x".repeat(240)));

    rig.type_in("be ").bob(Command::Leave).type_in("qy\n").shows("not sent");
    assert_eq!(rig.node("Chat").value().unwrap(), "be qy");
    assert!(!rig.has_closed());
}

#[test]
fn a_confirmation_takes_y_and_any_other_letter_withdraws_it() {
    let mut rig = Rig::playing(EMPTY);
    rig.click("Concede").shows("Really concede?").type_in("x").lacks("Really");
    rig.click("Concede").press(Key::Enter).lacks("Really").lacks("conceded");
    rig.click("Concede").type_in("y").shows("You conceded");
}

#[test]
fn a_held_enter_wins_the_game_but_does_not_skip_the_result() {
    let mut rig = Rig::local(WON_IN_ONE);
    rig.press(Key::ArrowUp).press(Key::ArrowRight);
    for repeat in [false, true, true] {
        let modifiers = Modifiers::NONE;
        let key = Key::Enter;
        rig.window.event(Event::Key { key, physical_key: None, pressed: true, repeat, modifiers });
        rig.settle().shows("Ada wins!");
    }
}
