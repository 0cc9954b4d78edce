//! The controls of a match.

use std::time::{Duration, Instant};

use eframe::egui::{Key, UserAttentionType, ViewportCommand, ViewportEvent, ViewportId};

use super::rig::*;
use crate::game::Opponent;
use crate::game::{Offer, Prompt, Seat};
use crate::player::Frontend;
use crate::session::{Command, Event, LinkError};
use crate::ui::window::Opening;

#[test]
fn before_the_game_it_shows_how_to_join_and_dots() {
    let mut rig = Rig::given(EMPTY, Opponent::Remote);
    rig.shows("Hosting on attic, port 4000").lacks("QR code").lacks("Undo");
    rig.click("Copy the command").shows("Copied").pause(3.0).lacks("Copied");
    assert_eq!(rig.copied, ["tttc -m attic 4000"]);
    for _ in 0..2 {
        let player = &mut rig.stage().player;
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
    rig.type_in("3").shows("1 : 0").bob(Command::Answer(true)).shows("Bob is ready");
    let question = rig.node("Play again?").rect();
    assert!(question.top() > square.bottom());
    assert_eq!(rig.node("Square 9: free").rect(), square);
    rig.shows("You win!").click("Yes").shows("Game 2: you are O").board_is(EMPTY);
    rig.bob(Command::Concede).shows("Bob conceded").press(Key::Enter).shows("You offered another");
}

#[test]
fn arrows_and_enter_play_on_any_board_and_digits_only_on_the_classic_one() {
    let mut rig = Rig::playing(LARGER);
    rig.type_in("1").board_is(LARGER).pause(1.0);
    for key in [Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::ArrowRight, Key::ArrowDown] {
        rig.press(key);
    }
    rig.press(Key::Enter).shows("Square d2: X");
    rig.press(Key::ArrowLeft).bob_plays("a1").press(Key::Enter).shows("Square c2: X");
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
    for (opens, closes) in [("h", Key::Escape), ("?", Key::Enter)] {
        rig.type_in(opens).shows("How to play").press(closes).lacks("How to play");
    }
    Rig::playing(LARGER).press(Key::F1).shows("Name c3").shows("to e5");
}

#[test]
fn a_new_game_is_offered_with_the_chosen_board_and_starter() {
    let mut rig = Rig::playing(EMPTY);
    rig.click("New game").click("Cancel").lacks("Who starts");
    rig.click("New game").click("Four in a row, 7×6").click("Bob").click("Offer");
    rig.shows("Waiting for an answer").shows("You offered a new game: 7x6");
    let offer = Offer::NewGame { shape: "7x6:4".parse().unwrap(), x: Seat::Guest };
    assert_eq!(rig.game().prompt(), Prompt::Accept(offer));
    rig.bob(Command::Answer(true)).shows("Square g6: free");
}

#[test]
fn undo_is_offered_declined_and_accepted() {
    let mut rig = Rig::playing(EMPTY);
    rig.type_in("5").click("Undo").shows("You asked to take back your move at 5");
    rig.bob(Command::Answer(false)).shows("Bob declined").bob_plays("1");
    rig.bob(Command::Offer(Offer::Takeback)).shows("their move at 1").shows("Accept?").click("No");
    rig.board_is("O../.X./...").bob(Command::Offer(Offer::Takeback)).type_in("y").pause(0.5);
    rig.board_is(".../.X./...").ctrl(Key::Z).bob(Command::Answer(true)).board_is(EMPTY);
}

#[test]
fn a_button_that_cannot_work_is_disabled() {
    let enabled =
        |rig: &mut Rig| ["Concede", "Undo", "New game", "Review"].map(|b| rig.is_enabled(b));
    let mut rig = Rig::playing(WON_IN_ONE);
    assert_eq!(enabled(&mut rig), [true, false, true, false]);
    assert_eq!(enabled(rig.type_in("9")), [false, true, true, false]);
    assert_eq!(enabled(rig.click("Undo")), [false; 4]);
    assert_eq!(enabled(rig.bob(Command::Answer(false)).bob_plays("6")), [false, false, true, true]);
    assert_eq!(enabled(rig.bob(Command::Leave)), [false, false, false, true]);
}

#[test]
fn solo_play_has_hints_but_no_chat_and_no_word_of_offers() {
    Rig::playing(EMPTY).lacks("Hint");
    let mut rig = Rig::given(WON_IN_ONE, Opponent::Computer);
    rig.lacks("Chat").click("Hint").until("Hint: 3").shows("Square 3: free, hint");
    Rig::given(WON_IN_ONE, Opponent::Computer).ctrl(Key::H).until("Hint: 3");
    rig.click("Help").lacks("offer").lacks("chat").press(Key::Escape);
    rig.click("New game").lacks("Offer").click("Start").lacks("offer").lacks("answer");
}

#[test]
fn two_at_one_machine_take_turns_and_need_no_consent() {
    let mut rig = Rig::given(WON_IN_ONE, Opponent::Local);
    rig.lacks("(you)").lacks("Chat").shows("Ada's move").type_in("9").shows("Bo's move");
    rig.type_in("6").shows("Bo wins!").shows("0 : 1").ctrl(Key::Z).shows("0 : 0");
    rig.board_is("XX./OO./..X").ctrl(Key::N).press(Key::Enter).board_is(EMPTY);
}

#[test]
fn the_chat_box_takes_the_keys_only_while_it_has_the_focus() {
    let mut rig = Rig::playing(WON_IN_ONE);
    rig.click("Chat").type_in("5q\n").board_is(WON_IN_ONE);
    let said = Event::Chat { by: Seat::Host, text: "5q".into(), cut: false };
    assert!(rig.stage().bobs_events.contains(&said));
    rig.bob(Command::Say("Olá".into())).shows("Olá").press(Key::Escape).type_in("3");
    rig.ctrl(Key::T).type_in("gg\n").shows("gg").shows("Play again?");
}

#[test]
fn too_long_is_said_only_while_it_is_true() {
    let mut rig = Rig::playing(EMPTY);
    // The text and the Enter come within one frame.
    rig.ctrl(Key::T).window.input_mut().events.push(eframe::egui::Event::Paste("x".repeat(241)));
    rig.press(Key::Enter).shows("too long");
    rig.press(Key::Backspace).lacks("too long").press(Key::Enter).shows(&"x".repeat(240));
}

#[test]
fn quit_and_the_close_button_ask_first() {
    let mut rig = Rig::playing(EMPTY);
    rig.click("Quit").shows("Really quit?").type_in("n").lacks("Really").type_in("q").click("No");
    rig.type_in("y").pause(1.0);
    let viewport = rig.window.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    rig.settle().shows("Really quit?");
    assert!(rig.asked.contains(&ViewportCommand::CancelClose) && !rig.has_closed());
    assert!(rig.bob(Command::Offer(rig.game().new_game(None, None))).click("Yes").has_closed());
}

#[test]
fn leaving_asks_first_says_goodbye_and_goes_to_the_start_screen() {
    let mut rig = Rig::playing(EMPTY);
    rig.click("Leave").shows("Really leave?").click("Yes").shows("Play the computer");
    assert!(rig.stage().bob.as_ref().unwrap().ending().is_some() && !rig.has_closed());
}

#[test]
fn the_end_of_a_match_shows_the_whole_way_back_and_leads_on() {
    let endings = [
        (LinkError::Closed, "Bob has left."),
        (LinkError::Lost(crate::session::Outage::Silence), "Connection lost"),
    ];
    for (fault, words) in endings {
        let mut rig = Rig::playing("X..../.O.../...../...../.....");
        rig.stage().mine.handle_disconnect(fault, Instant::now());
        rig.settle().shows(words).click("Copy the line");
        let command = rig.copied[0].clone();
        assert!(command.starts_with("ttts --position X..../") && command.ends_with("--gui"));
        let (line, chat) = (rig.node(&command).rect(), rig.node("Chat").rect());
        assert!(line.right() <= chat.right() + 1.0 && line.bottom() < chat.top());
        rig.click("Play again").shows("Waiting for a player to join");
        assert_eq!(rig.last_plan().opening, Opening::Afresh);
    }
    Rig::playing(EMPTY).bob(Command::Leave).click("Start screen").shows("Play the computer");
    assert!(Rig::playing(EMPTY).bob(Command::Leave).click("Quit").has_closed());
}

#[test]
fn a_broken_match_is_continued_by_enter_and_one_that_was_left_from_the_start_screen() {
    let mut rig = Rig::playing(EMPTY);
    rig.type_in("5").bob(Command::Leave).pause(1.0).press(Key::Enter).bob_joins();
    rig.board_is(".../.X./...").bob_plays("1").click("Leave").click("Yes");
    rig.click("Continue the last match").click("Back").click("Continue the last match");
    rig.bob_joins().board_is("O../.X./...").shows("Your move");
    Rig::playing(EMPTY).click("Leave").click("Yes").lacks("Continue");
}

#[test]
fn the_first_tab_goes_to_what_is_asked_and_not_to_quit() {
    let mut rig = Rig::playing(WON_IN_ONE);
    assert!(rig.type_in("3").press(Key::Tab).node("No").is_focused());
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
    assert_eq!(title(rig.type_in("5")).unwrap(), "Tic-tac-toe");
    assert_eq!(calls(rig.bob_plays("1").type_in("2")), 0);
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
    assert!(is_idle(Rig::playing(EMPTY).type_in("5").click("Chat")));
}
