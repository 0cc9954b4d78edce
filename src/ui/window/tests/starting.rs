//! The start screen, the ways on from a failure, and the settings.

use std::fs;
use std::sync::Arc;
use std::time::Instant;

use eframe::egui::{Key, Theme};

use super::backstage::LINK;
use super::rig::*;
use crate::board::Shape;
use crate::game::Seat;
use crate::net::discovery::{Advert, Listing};
use crate::player::Player;
use crate::session::{Event, LinkError};
use crate::ui::window::{Kind, Plan};
use crate::ui::wording;

fn shape(text: &str) -> Shape {
    text.parse().unwrap()
}

fn joining(address: &str, password: &str) -> Plan {
    Plan::new(Kind::Join(address.parse().unwrap()), password)
}

#[test]
fn enter_alone_starts_the_classic_game_against_the_computer() {
    let kind = Kind::Computer { shape: Shape::CLASSIC, x: Some(Seat::Host) };
    assert_eq!(Rig::at_start().press(Key::Enter).last_plan().kind, kind);
}

#[test]
fn the_board_the_starter_and_the_level_are_chosen_by_name() {
    let mut rig = Rig::at_start();
    rig.click("Gomoku, 15×15")
        .shows("5 in a line")
        .click("The computer")
        .click("Hard")
        .click("Play");
    let kind = Kind::Computer { shape: shape("15"), x: Some(Seat::Guest) };
    assert_eq!(rig.last_plan().kind, kind);
    assert_eq!(fs::read_to_string(&rig.settings_path).unwrap(), "level = hard\n");
}

#[test]
fn a_custom_board_can_only_be_a_legal_one() {
    let mut rig = Rig::at_start();
    rig.click("Custom, any size");
    assert!(!rig.is_enabled("Fewer columns") && !rig.is_enabled("More in a line"));
    rig.click("More columns").click("More columns").click("More in a line").click("More in a line");
    rig.shows("5 in a line").click("More rows").click("Fewer columns").click("Play");
    assert!(
        matches!(rig.last_plan().kind, Kind::Computer { shape: it, .. } if it == shape("4x4:4"))
    );
}

#[test]
fn two_at_this_machine_have_names_that_differ_and_enter_submits_the_field() {
    let mut rig = Rig::at_start();
    rig.click("Two at this machine").click("Toss a coin").click("Name of Player 1");
    rig.type_in("Player 2").shows("must differ").type_in("2").lacks("must differ").type_in("\n");
    let names = ["Player 22".into(), "Player 2".into()];
    assert_eq!(rig.last_plan().kind, Kind::Local { shape: Shape::CLASSIC, x: None, names });
}

#[test]
fn a_host_shows_the_link_its_code_and_the_command() {
    let mut rig = Rig::at_start();
    rig.click("Host a game").click("Invite a phone or a browser").click("Password").type_in("tea");
    rig.click("Port number").type_in("70000").shows("up to 65535").press(Key::Backspace);
    rig.lacks("up to 65535").click("Host").shows("QR code").shows("tttc -m attic 4000");
    let kind = Kind::Host { shape: Shape::CLASSIC, x: Some(Seat::Host), port: 7000, web: true };
    assert_eq!(rig.last_plan(), Plan::new(kind, "tea"));
    rig.click("Copy the link").shows("Copied the link").shows("Copy the command");
    assert_eq!(rig.copied, [LINK]);
    assert_eq!(rig.click("Back").node("Port number").value().unwrap(), "7000");
}

#[test]
fn a_host_whose_guest_has_gone_keeps_the_board_and_can_show_the_way_in() {
    let mut rig = Rig::at_start();
    rig.click("Host a game").click("Host").bob_joins().type_in("5");
    rig.stage().linked = false;
    rig.stage().mine.handle_disconnect(LinkError::Closed, Instant::now());
    rig.settle().shows("Waiting for a player to join").shows("has left").shows("Square 5: X");
    rig.click("How to join").shows("tttc -m attic 4000");
    rig.stage().linked = true;
    rig.bob_joins().lacks("tttc -m attic 4000").shows("Square 5: X");
}

#[test]
fn games_are_listed_as_they_appear_and_a_click_joins() {
    let mut rig = Rig::at_start();
    let nearby = Arc::clone(&rig.back.borrow().nearby);
    rig.click("Join a game").shows("None yet");
    let advert = Advert::new("Bob", "attic", 4000, shape("15"), true);
    let game = Listing { advert, addresses: vec!["192.0.2.7:4000".parse().unwrap()] };
    let label = format!("{} ›", wording::listing(&game));
    *nearby.lock().unwrap() = Ok(vec![game]);
    rig.settle().lacks("None yet").shows("Bob on attic").click(&label).shows("Ada (you)");
    assert_eq!(rig.last_plan(), joining("192.0.2.7 4000", ""));
    assert_eq!(Arc::strong_count(&nearby), 2, "the window has let go of the list");
}

#[test]
fn an_address_is_checked_as_it_is_typed_and_a_join_line_will_do() {
    let mut rig = Rig::at_start();
    assert!(!rig.click("Join a game").is_enabled("Join"));
    rig.click("Address of the game").paste("tttc -m attic").shows("Add the port").type_in("\n");
    assert!(rig.back.borrow().plans.is_empty());
    rig.click("Address of the game").type_in(" 4000").lacks("Add the port").type_in("\n");
    assert_eq!(rig.last_plan(), joining("attic 4000", ""));
}

#[test]
fn a_wrong_password_is_asked_for_again() {
    let mut rig = Rig::at_start();
    rig.back.borrow_mut().password = "tea";
    rig.click("Join a game").click("Address of the game").type_in("4000\n");
    rig.shows("needs its password").type_in("coffee\n").shows("Wrong password");
    rig.type_in("tea\n").shows("Ada (you)");
    assert_eq!(rig.last_plan(), joining("4000", "tea"));
}

#[test]
fn a_guest_shows_that_it_is_reconnecting() {
    let mut rig = Rig::at_start();
    rig.click("Join a game").click("Address of the game").type_in("4000\n").bob_plays("5");
    rig.stage().linked = false;
    rig.stage()
        .mine
        .handle_disconnect(LinkError::Lost(crate::session::Outage::Silence), Instant::now());
    rig.settle().shows("Reconnecting").shows("Square 5: X");
    assert!(!rig.is_enabled("Concede") && !rig.is_enabled("Chat"));
    rig.stage().linked = true;
    rig.settle().lacks("Reconnecting").type_in("1").board_is("O../.X./...");
}

#[test]
fn a_match_that_is_gone_leaves_its_way_back_beside_the_next() {
    let mut rig = Rig::playing(EMPTY);
    let old = rig.type_in("5").stage().mine.view().unwrap().clone();
    rig.stage().player.handle_event(
        &Event::Abandoned(old.clone().into()),
        Some(&old),
        Instant::now(),
    );
    rig.bob_plays("1").shows("The old match with Bob is gone.").shows("ttts --moves 5");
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
        let mut rig = Rig::at_start();
        rig.back.borrow_mut().obstacle = Some("port 4000 is already in use.".into());
        rig.click("Host a game").click("Host").shows("Port 4000 is already in use.");
        rig.click(button).shows(then);
    }
}

#[test]
fn the_settings_take_effect_at_once_and_are_remembered() {
    let mut rig = Rig::playing(EMPTY);
    rig.ctrl(Key::Comma).click("Light").click("♥♠").click("Name").type_in(" L");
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
    rig.click("Play").shows("Waiting for a player").click("OK").lacks("could not be saved");
}

#[test]
fn the_start_screen_has_help_and_a_way_out() {
    let mut rig = Rig::at_start();
    rig.click("Help").shows("Name 9").press(Key::Enter).lacks("How to play");
    assert!(rig.back.borrow().plans.is_empty() && rig.click("Quit").has_closed());
}
