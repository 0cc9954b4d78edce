//! The start screen, the ways on from a failure, and the settings.

use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use eframe::egui::{Key, Role as AccessRole, SystemTheme, Theme, ViewportCommand};
use egui_kittest::kittest::NodeT;

use super::launcher::{FakeLauncher, MATCH_ID};
use super::rig::*;
use crate::board::{Board, Shape};
use crate::computer::Level;
use crate::game::{Opponent, Seat};
use crate::net::Invitation;
use crate::net::address::tests::address;
use crate::net::discovery::{Advert, Listing};
use crate::proto::Password;
use crate::record::Record;
use crate::session::{Command, ConnectError};
use crate::store::Saved;
use crate::ui::config::{Config, Hosting, Opening, Role};
use crate::ui::window::StartError;
use crate::ui::wording;

fn shape(text: &str) -> Shape {
    text.parse().unwrap()
}

fn joining(address: &str) -> Role {
    Role::Join(address.parse().unwrap())
}

fn with_a_saved_match() -> FakeLauncher {
    let moves = vec![Shape::CLASSIC.centre()];
    let saved = Saved {
        id: MATCH_ID,
        time: SystemTime::now() - Duration::from_secs(3 * 60 * 60),
        opponent: Opponent::Remote,
        my_name: "Ada".into(),
        their_name: "Bob".into(),
        their_key: None,
        same_account: false,
        record: Record { moves, ..Record::new(Seat::Host, Board::new(Shape::CLASSIC)) },
        options: Default::default(),
    };
    FakeLauncher { saved: vec![saved], ..FakeLauncher::default() }
}

const SAVED_MATCH: &str =
    "Continue with Bob, as the host: 3x3, score 0-0-0, game under way 3 hours ago";

#[test]
fn enter_alone_starts_the_classic_game_against_the_computer() {
    let config = Rig::at_start().lacks("Recent matches").press(Key::Enter).last_config();
    assert_eq!(config.role, Role::Solo);
    assert_eq!(config.opening, Opening::new(Shape::CLASSIC, Some(Seat::Host)));
}

#[test]
fn the_board_the_starter_and_the_level_are_chosen_by_name() {
    let mut rig = Rig::at_start();
    rig.click("Gomoku, 15×15").shows("5 in a line").click("The computer").click("Hard");
    let config = rig.click("Play").last_config();
    assert_eq!(config.opening, Opening::new(Shape::GOMOKU, Some(Seat::Guest)));
    assert_eq!(config.level, Some(Level::Hard));
    assert_eq!(fs::read_to_string(&rig.settings_path).unwrap(), "level = hard\n");
}

#[test]
fn a_custom_board_is_always_legal_and_goes_up_to_twenty() {
    let slide = |rig: &mut Rig, what: &str, key: Key, steps: usize| {
        rig.node(&format!("How many {what}")).focus();
        rig.settle();
        for _ in 0..steps {
            rig.press(key);
        }
    };
    let mut rig = Rig::at_start();
    assert!(!rig.click("Custom, any size").is_enabled("How many in a line"));
    slide(&mut rig, "columns", Key::ArrowRight, 25);
    slide(&mut rig, "in a line", Key::ArrowRight, 3);
    rig.shows("20 columns").shows("6 in a line");
    slide(&mut rig, "columns", Key::ArrowLeft, 16);
    assert_eq!(rig.click("Play").last_config().opening.shape(), shape("4x3:4"));
}

#[test]
fn two_at_this_machine_have_names_that_differ_and_enter_submits_the_field() {
    let mut rig = Rig::at_start();
    rig.click("Two at this machine").click("Toss a coin").click("Name of Player 1");
    rig.type_in("Player 2").shows("must differ").type_in("2").lacks("must differ").type_in("\n");
    let names = Some(["Player 22".into(), "Player 2".into()]);
    assert_eq!(rig.last_config().role, Role::Local { names });
    assert_eq!(rig.last_config().opening.x, None);
}

#[test]
fn a_host_shows_the_link_its_code_and_the_command() {
    let mut rig = Rig::at_start();
    rig.click("Host a game").click("Invite a phone or a browser").click("Password").type_in("tea");
    rig.click("Port number").type_in("70000").shows("up to 65535").press(Key::Backspace);
    rig.lacks("up to 65535").click("Host").shows("QR code").shows("tttc -m attic 4000");
    let hosting = Hosting { port: Some(7000), stay: true, web: true, ..Hosting::default() };
    assert_eq!(rig.last_config().role, Role::Host(hosting));
    assert_eq!(rig.last_config().password, Password::new("tea"));
    rig.click("Copy the link").shows("Copied the link").shows("Copy the command");
    assert_eq!(rig.copied, ["http://192.168.1.20:4000/"]);
    assert_eq!(rig.click("Back").node("Port number").value().unwrap(), "7000");
}

#[test]
fn the_ways_to_join_follow_the_machines_addresses() {
    let mut rig = Rig::at_start();
    rig.click("Host a game").click("Invite a phone or a browser").click("Host");
    let addresses = vec![address("wlan0 10.0.0.5/24")];
    let moved = Invitation { addresses, page: Some(Default::default()), ..Invitation::example() };
    rig.current().invitations.send(moved).unwrap();
    rig.settle().shows("http://10.0.0.5:4000/").shows("tttc -m 10.0.0.5 4000").lacks("192.168");
}

#[test]
fn only_a_name_that_was_typed_may_be_announced() {
    let mut rig = Rig::at_start();
    assert_eq!(rig.click("Host a game").click("Host").last_config().name, None);
    rig.click("Back").click("Name").type_in("Cy\n");
    assert_eq!(rig.last_config().name.unwrap(), "Cy");
}

#[test]
fn a_held_seat_can_be_opened_or_given_up() {
    for (choice, board) in [("Open the seat", ".../.X./..."), ("New match", EMPTY)] {
        let mut rig = Rig::at_start();
        rig.click("Host a game").click("Host").joined_by("Bob").type_in("5\n").lacks(choice);
        rig.bob(Command::Interrupt).shows("Square 5: X").shows("tttc -m attic 4000");
        rig.shows("held for Bob").click("More ways").shows("192.168.1.20").press(Key::Escape);
        rig.click(choice).joined_by("Cy").lacks(choice).lacks("tttc -m").board_is(board);
    }
}

#[test]
fn games_are_listed_as_they_appear_and_a_click_joins() {
    let mut rig = Rig::at_start();
    let nearby = Arc::clone(&rig.launcher.borrow().nearby);
    rig.click("Join a game").shows("None yet");
    let advert = Advert::new("Bob", "attic", 4000, Some(Shape::GOMOKU), true);
    let game = Listing { advert, addresses: vec!["192.0.2.7:4000".parse().unwrap()] };
    let label = format!("Join {}", wording::listing(&game));
    *nearby.lock().unwrap() = Ok(vec![game]);
    rig.settle().lacks("None yet").click(&label).shows("Ada (you)");
    assert_eq!(rig.last_config().role, joining("192.0.2.7 4000"));
    assert_eq!(Arc::strong_count(&nearby), 2, "the window has let go of the list");
}

#[test]
fn an_address_is_checked_as_it_is_typed_and_a_join_line_will_do() {
    let mut rig = Rig::at_start();
    assert!(!rig.click("Join a game").is_enabled("Join"));
    rig.click("Address of the game").paste("tttc -m attic").shows("Add the port").type_in("\n");
    assert!(rig.launcher.borrow().configs.is_empty());
    rig.click("Address of the game").type_in(" 4000").lacks("Add the port").type_in("\n");
    assert_eq!(rig.last_config().role, joining("attic 4000"));
}

#[test]
fn a_missing_or_wrong_password_is_asked_for_and_never_shown() {
    let refusals = [
        (ConnectError::PasswordNeeded, "needs its password"),
        (ConnectError::WrongPassword, "Wrong password"),
    ];
    for (error, words) in refusals {
        let mut rig = Rig::at_start();
        rig.click("Join a game").click("Address of the game").type_in("4000");
        // The frame that starts the match is run alone, so that Bob has yet to answer.
        rig.stroke(Some(Key::Enter), Default::default(), None).window.step();
        rig.current().mine.handle_connect_error(error, Instant::now());
        rig.settle().shows(words).type_in("tea");
        let field = rig.node("Password");
        assert_eq!(field.accesskit_node().role(), AccessRole::PasswordInput);
        assert_eq!(field.value().unwrap(), "•••");
        assert_eq!(
            rig.type_in("\n").shows("Ada (you)").last_config().password,
            Password::new("tea")
        );
    }
}

#[test]
fn a_recent_match_is_one_click_from_play_and_keeps_its_own_choices() {
    let mut rig = Rig::at_start_with(with_a_saved_match());
    rig.click("Hard").node(SAVED_MATCH).scroll_to_me();
    let Config { resume, role, level, name, .. } = rig.pause(1.0).click(SAVED_MATCH).last_config();
    assert_eq!((resume, role), (Some(MATCH_ID), Role::Host(Hosting::default())));
    assert_eq!((level, name), (None, None));
}

#[test]
fn a_resumed_match_that_had_a_password_asks_for_one() {
    let options =
        Config { resume: Some(MATCH_ID), ..options(Role::Host(Hosting::default()), EMPTY) };
    let launcher =
        FakeLauncher { next_error: Some(StartError::NeedsPassword), ..with_a_saved_match() };
    let config = Rig::new(options, launcher).shows("had a password").type_in("tea\n").last_config();
    assert_eq!((config.resume, config.password), (Some(MATCH_ID), Password::new("tea")));
}

#[test]
fn a_match_that_is_not_saved_goes_on_from_the_board_and_not_from_an_older_file() {
    let mut rig = Rig::new(options(Role::Host(Hosting::default()), EMPTY), with_a_saved_match());
    rig.joined_by("Bob").type_in("5\n").bob(Command::Leave).click("Continue");
    let hosting = Hosting { last_port: Some(4000), ..Hosting::default() };
    assert_eq!((rig.last_config().resume, rig.last_config().role), (None, Role::Host(hosting)));
    rig.joined_by("Bob").board_is(".../.X./...");
}

#[test]
fn playing_again_after_a_finished_game_starts_the_next_with_its_score() {
    let mut rig = Rig::local(WON_IN_ONE);
    rig.type_in("3").click("No").click("Play again").board_is(EMPTY).shows("Bo's move");
    assert_eq!(rig.last_config().opening.score.host, 1);
}

#[test]
fn like_the_desktop_follows_it_and_takes_the_frame_along() {
    let mut rig = Rig::at_start();
    for (theme, frame) in [(Theme::Light, SystemTheme::Light), (Theme::Dark, SystemTheme::Dark)] {
        rig.window.ctx.options_mut(|options| options.fallback_theme = theme);
        assert_eq!(rig.settle().window.ctx.theme(), theme);
        let asked = rig.asked.iter().rfind(|it| matches!(it, ViewportCommand::SetTheme(_)));
        assert_eq!(asked, Some(&ViewportCommand::SetTheme(frame)));
    }
}

#[test]
fn a_port_that_browsers_refuse_is_not_offered_to_one() {
    let mut rig = Rig::at_start();
    rig.click("Host a game").click("Port number").type_in("6000").lacks("Browsers refuse");
    rig.click("Invite a phone or a browser").shows("Browsers refuse port 6000");
    assert!(!rig.is_enabled("Host"));
}

#[test]
fn a_busy_port_can_be_tried_again_or_left() {
    for (button, then) in [("Try again", "Waiting for a player"), ("Back", "Who starts")] {
        let next_error = Some(StartError::Other("port 4000 is already in use.".into()));
        let mut rig = Rig::at_start_with(FakeLauncher { next_error, ..FakeLauncher::default() });
        rig.click("Host a game").click("Host").shows("Port 4000 is already in use.");
        rig.click(button).shows(then);
    }
}

#[test]
fn the_settings_take_effect_at_once_and_are_remembered() {
    let mut rig = Rig::playing(EMPTY);
    rig.ctrl(Key::Comma).click("Light").click("♥♠").click("Name").type_in("Ada L");
    rig.click("Your own marks").type_in("+").shows("two different").type_in("o");
    rig.lacks("two different").type_in("\n").lacks("Theme").board_is(EMPTY);
    assert_eq!(rig.window.ctx.theme(), Theme::Light);
    let text = fs::read_to_string(&rig.settings_path).unwrap();
    assert_eq!(text, "theme = light\nmarks = +o\nname = Ada L\n");
}

#[test]
fn a_file_that_cannot_be_written_costs_only_a_notice() {
    let mut rig = Rig::at_start();
    fs::create_dir(&rig.settings_path).unwrap();
    rig.click("Settings").click("Dark").click("Done").shows("could not be saved");
    rig.click("Play").shows("Your move").click("OK").lacks("could not be saved");
}

#[test]
fn the_start_screen_has_help_and_a_way_out() {
    let mut rig = Rig::at_start();
    rig.click("Help").shows("Name 9").press(Key::Enter).lacks("How to play");
    assert!(rig.launcher.borrow().configs.is_empty() && rig.click("Quit").has_closed());
}
