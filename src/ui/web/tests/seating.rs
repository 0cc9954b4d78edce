//! Who gets the seat, who keeps it, and what an absence costs.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Command, Event, Lobby, Page, Rig, host};
use crate::board::{Board, Square};
use crate::computer::{Advice, Review};
use crate::net::Endpoint;
use crate::session::{HOLD_TIME, Vacancy};
use crate::ui::controller::{Coach, Progress};
use crate::ui::web::polls::{HOLD, MAX_POLLS, MAX_TABS};
use crate::ui::web::seat::AWAY_TIME;
use crate::ui::web::secret::Secret;
use crate::ui::web::{OwnNames, Site};

const BO: Page = Page(1);
const CY: Page = Page(2);
const SECOND: Duration = Duration::from_secs(1);

fn seated() -> Rig {
    let mut rig = Rig::new();
    assert_eq!(rig.join(BO), "");
    rig
}

fn is_waiting(poll: &std::net::TcpStream) -> bool {
    poll.peek(&mut [0]).is_err()
}

#[test]
fn a_page_is_gone_after_thirty_silent_seconds_and_can_come_back_a_day_later() {
    let mut rig = seated();
    assert_eq!(rig.act(BO, 1, "play&square=5"), "");
    rig.pass(AWAY_TIME - SECOND);
    assert!(rig.host.is_connected());
    rig.pass(SECOND);
    assert_eq!(rig.state(CY)["lobby"]["status"], "The seat is held");
    assert!(rig.join(CY).contains("game in progress"));

    rig.pass(24 * 3600 * SECOND);
    assert_eq!(rig.web.deadline(rig.now), None);
    assert_eq!(rig.state(BO)["match"]["board"]["marks"], "....X....");
    assert!(rig.host.is_connected());
}

#[test]
fn the_lobby_follows_the_seat_and_never_shows_a_login_name() {
    let mut rig = seated();
    rig.pass(AWAY_TIME);
    rig.pass(HOLD_TIME - SECOND);
    let poll = rig.wait(CY);
    assert!(is_waiting(&poll));
    rig.pass(SECOND);
    let lobby = rig.read(poll);
    assert!(lobby.contains("The host invites you") && !lobby.contains("login"), "{lobby}");
}

#[test]
fn an_idle_page_is_woken_by_nothing_but_the_end_of_the_hold() {
    let mut rig = seated();
    rig.act(BO, 1, "play&square=5");
    let poll = rig.wait(BO);
    for _ in 1..HOLD.as_secs() {
        rig.pass(SECOND);
        assert!(is_waiting(&poll));
    }
    rig.pass(SECOND);
    assert!(rig.read(poll).contains("Waiting for the other"));
}

#[test]
fn a_move_in_flight_outlasts_outages_and_counts_once() {
    let mut rig = seated();
    let in_flight = rig.aim(BO, 1, "play&square=5");
    for _ in 0..2 {
        rig.pass(AWAY_TIME);
        assert!(!rig.host.is_connected());
        rig.state(BO);
    }
    for _ in 0..2 {
        assert_eq!(rig.post(BO, "act", &in_flight), "");
    }
    assert_eq!(rig.state(BO)["match"]["board"]["marks"], "....X....");
}

#[test]
fn a_yes_in_flight_cannot_answer_another_question_after_an_outage() {
    let mut rig = seated();
    rig.act(BO, 1, "concede");
    let in_flight = rig.aim(BO, 2, "yes");
    rig.pass(AWAY_TIME);
    assert_eq!(rig.state(BO)["match"]["status"], "Your move");
    assert!(rig.post(BO, "act", &in_flight).contains("nothing was done"));
}

#[test]
fn a_resumed_match_seats_its_own_page_unasked_and_takes_no_old_intent() {
    let old_move = seated().aim(BO, 1, "play&square=5").replace("revision=", "revision=99");
    let key = BO.secret().parse::<Secret>().unwrap().key();
    let lobby = Lobby { code: Some("code".into()), ..Lobby::default() };
    let mut rig = Rig::with(host(false, Some(("Bo".into(), key))), lobby);
    assert!(rig.state(CY)["match"].is_null());
    assert_eq!(rig.state(BO)["match"]["me"]["name"], "Bo");
    assert!(rig.post(BO, "act", &old_move).contains("nothing was done"));
}

#[test]
fn only_join_takes_a_seat_that_was_given_up() {
    let mut rig = seated();
    rig.pass(AWAY_TIME);
    rig.command(Command::NewMatch);
    assert!(rig.state(BO)["match"].is_null());

    rig.join(BO);
    rig.act(BO, 1, "play&square=5");
    rig.act(BO, 2, "quit");
    rig.act(BO, 3, "yes");
    assert!(rig.state(BO)["lobby"]["farewell"].as_str().unwrap().contains("Score: you 0"));
    assert_eq!(rig.host.vacancy(), Vacancy::Open);
    rig.join(BO);
    assert_eq!(rig.state(BO)["match"]["board"]["marks"], "....X....");
}

#[test]
fn a_bot_gives_an_idle_tabs_seat_to_the_next_page() {
    let mut rig = Rig::with(host(true, None), Lobby::default());
    rig.join(BO);
    rig.act(BO, 1, "concede");
    rig.act(BO, 2, "yes");
    for _ in 0..3 {
        assert!(rig.join(CY).contains("game in progress"));
        rig.state(BO);
        rig.pass(20 * SECOND);
    }
    assert_eq!(rig.join(CY), "");
    assert!(rig.state(BO)["match"].is_null());
    assert!(rig.post(BO, "act", "").contains("no seat"));
}

#[test]
fn chat_that_no_page_has_drawn_is_owned_up_to() {
    let mut rig = seated();
    rig.command(Command::Say("seen".into()));
    drop(rig.wait(BO));
    rig.command(Command::Say("unseen".into()));
    rig.pass(AWAY_TIME);
    rig.command(Command::OpenSeat);
    assert_eq!(rig.join(CY), "");
    assert!(rig.events.contains(&Event::ChatLost(1)), "{:?}", rig.events);
}

#[test]
fn last_words_count_as_lost_only_if_the_page_never_draws_them() {
    for is_there in [true, false] {
        let mut rig = seated();
        rig.host.handle_command(Command::Say("bye".into()), rig.now);
        rig.command(Command::Leave);
        let _poll = is_there.then(|| rig.wait(BO));
        rig.pass(SECOND);
        assert_eq!(rig.events.contains(&Event::ChatLost(1)), !is_there);
        rig.pass(SECOND);
        assert!(!rig.web.is_lingering());
    }
}

/// Works until the test hands it the review.
#[derive(Clone, Default)]
struct SlowCoach(Arc<OnceLock<Review>>);

impl Coach for SlowCoach {
    fn hint(&mut self, _: &Board) -> Option<Advice> {
        None
    }

    fn abandon_hint(&mut self) {}

    fn review(&mut self, _: &Board, _: &[Square]) -> Progress {
        self.0.get().cloned().map_or(Progress::Working(0), Progress::Done)
    }

    fn abandon_review(&mut self) {}
}

#[test]
fn a_host_that_has_left_waits_for_a_page_that_is_between_polls_to_fetch_the_review() {
    let coach = SlowCoach::default();
    let review = Arc::clone(&coach.0);
    let new_coach = Box::new(move || Box::new(coach.clone()) as _);
    let mut rig = Rig::new();
    rig.web.site = Site::new(OwnNames::new("attic", None), Lobby::default(), new_coach);
    rig.join(BO);
    rig.act(BO, 1, "concede");
    rig.act(BO, 2, "yes");
    rig.command(Command::Answer(false));
    rig.pass(4 * SECOND);
    review.set(Review::default()).unwrap();
    rig.settle();
    assert!(rig.web.is_lingering());
    assert_eq!(rig.state(BO)["match"]["review"]["progress"], "");
    let _poll = rig.wait(BO);
    rig.settle();
    assert!(!rig.web.is_lingering());
}

#[test]
fn wrong_codes_are_limited_as_wrong_passwords_are() {
    let lobby = Lobby { code: Some("code".into()), ..Lobby::default() };
    let mut rig = Rig::with(host(false, None), lobby);
    assert!(rig.join(BO).contains("needs the host's full link"));
    for _ in 0..10 {
        assert!(rig.post(BO, "join", "code=guess").contains("wrong"));
    }
    assert!(!rig.web.listener.guesses().allows([127, 0, 0, 1].into(), rig.now));
    assert!(rig.post(BO, "join", "code=code").contains("Too many"));
    rig.pass(60 * SECOND);
    let long_name = format!("code=code&name={}", "x".repeat(33));
    assert!(rig.post(BO, "join", &long_name).contains("limited to 32"));
    assert_eq!(rig.post(BO, "join", "code=code"), "");
}

#[test]
fn a_crowd_in_the_lobby_cannot_displace_the_seated_page() {
    let mut rig = seated();
    let own = rig.wait(BO);
    let mut tabs: Vec<_> = (0..=MAX_TABS).map(|_| rig.wait(CY)).collect();
    assert!(rig.read(tabs.remove(0)).contains("Four tabs"));

    let lobby: serde_json::Value = serde_json::from_str(&rig.post(CY, "state", "")).unwrap();
    let tag = lobby["tag"].as_str().unwrap();
    let crowd: Vec<_> = (0..MAX_POLLS)
        .map(|number| rig.send("state", &format!("secret={number:064}&after={tag}")))
        .collect();
    assert!(rig.read(tabs.remove(1)).contains("64 pages"));
    assert!(is_waiting(&own) && crowd.last().is_some_and(is_waiting));
}
