//! Who gets the guest's seat, and which match they find there.

use super::*;
use crate::game::Offer;
use crate::proto::{Counts, Hello, Ticket};
use crate::record::Record;

#[test]
fn no_caller_unseats_a_connected_guest_even_with_its_key() {
    let mut pair = Pair::playing(staying_host(EMPTY));
    assert_eq!([pair.call("Cy"), pair.call("Bob")], [None, None]);
    assert_eq!(pair.host.poll_output(), None);
}

#[test]
fn the_other_ends_name_is_made_safe_short_and_never_empty() {
    let long = "é".repeat(99);
    for (sent, shown) in [("a\nb", "a\u{fffd}b"), (" ", "Guest"), (&long, &"é".repeat(32))] {
        let mut host = host(EMPTY);
        exchange(&mut host, &mut guest(sent));
        assert_eq!(host.view().unwrap().their_name, shown);
    }
}

#[test]
fn a_held_seat_belongs_to_a_key_and_not_to_a_name() {
    let mut pair = Pair::playing(staying_host(EMPTY));
    pair.cut(LinkError::Closed);
    let hello = |name| Hello {
        profile: profile(name),
        ticket: Ticket([0; 16]),
        welcomes: 0,
        keeps_name: false,
        received: Counts::default(),
    };
    assert_eq!(pair.host.admit(&hello("Bob"), key("Cy"), pair.now), Err(SeatTaken));
    assert_eq!(pair.host.admit(&hello("Robert"), key("Bob"), pair.now), Ok(()));
    assert_eq!(pair.host.view().unwrap().their_name, "Robert");
    assert_eq!(game(&pair.host).moves(), [CENTRE]);
}

#[test]
fn a_seat_is_held_for_two_minutes_and_then_a_stranger_starts_afresh() {
    let mut pair = Pair::playing(staying_host(EMPTY));
    pair.cut(Outage::Silence);
    let mut bob = pair.guest.clone();
    pair.wait(119_999);
    assert_eq!((pair.host.vacancy(), pair.call("Cy")), (Vacancy::Held, None));
    pair.wait(1);
    assert!(pair.host.has_match_of(&key("Bob")));
    pair.call("Cy").unwrap();
    assert_eq!((pair.moves(), game(&pair.host).turn()), (0, Seat::Guest));
    assert_ne!(pair.host.view().unwrap().id, bob.view().unwrap().id);

    let [_, told] = exchange(&mut pair.host, &mut bob);
    assert!(matches!(told[0], Event::Abandoned(_)));
    assert_eq!(bob.ending(), Some(&ConnectError::Busy.into()));
}

#[test]
fn only_a_quit_between_games_ends_the_match_and_no_quit_holds_the_seat() {
    for (is_over, going, vacancy, is_kept) in [
        (false, Command::Leave, Vacancy::Open, true),
        (true, Command::Leave, Vacancy::Open, false),
        (true, Command::Answer(false), Vacancy::Open, false),
        (false, Command::Interrupt, Vacancy::Held, true),
        (true, Command::Interrupt, Vacancy::Held, true),
    ] {
        let mut pair = Pair::playing(staying_host(EMPTY));
        if is_over {
            pair.guest_does(Command::Concede);
        }
        let before = Record::of(game(&pair.host));
        let [_, told] = pair.guest_does(going);
        assert_eq!(pair.host.vacancy(), vacancy);
        assert_eq!(told.contains(&Event::MayComeBack), is_kept);
        pair.call("Bob").unwrap();
        assert_eq!(Record::of(game(&pair.guest)) == before, is_kept);
    }
}

#[test]
fn the_host_can_give_a_held_match_to_anyone_or_drop_it() {
    for (command, moves) in [(Command::OpenSeat, 1), (Command::NewMatch, 0)] {
        let mut pair = Pair::playing(staying_host(EMPTY));
        let [told, _] = pair.host_does(command.clone());
        assert_eq!(told, [Event::Refused(CommandError::NoSeatHeld)]);
        pair.guest_does(Command::Interrupt);
        pair.host_does(command);
        pair.call("Cy").unwrap();
        assert_eq!(pair.moves(), moves);
    }
}

#[test]
fn a_resumed_match_is_held_for_its_key_without_end_and_takes_in_a_guest_that_kept_calling() {
    let mut pair = Pair::playing(host(EMPTY));
    pair.cut(Outage::Silence);
    let View { id, game, .. } = pair.host.view().unwrap().clone();
    let held_for = Some(("Bob".into(), key("Bob")));
    pair.host =
        Session::host(profile("Ada"), HostSetup { id, game, held_for, ..host_setup(EMPTY) });
    assert_eq!((pair.host.deadline(), pair.call("Cy")), (None, None));
    let [_, told] = pair.exchange();
    assert_eq!((&told[0], pair.moves()), (&Event::Rejoined, 1));
}

#[test]
fn the_guest_of_a_host_that_started_afresh_is_told_and_plays_the_new_match() {
    let mut pair = Pair::playing(staying_host(EMPTY));
    pair.cut(LinkError::Closed);
    pair.host = staying_host("X../.../...");
    let [_, told] = pair.exchange();
    assert!(matches!(told[..], [Event::Abandoned(_), Event::Met, ..]), "{told:?}");
    assert_eq!(game(&pair.guest).board().to_string(), "X../.../...");
}

#[test]
fn an_open_offer_lapses_when_the_guest_starts_again_and_can_be_made_anew() {
    let mut pair = Pair::playing(staying_host(EMPTY));
    pair.host_does(Command::Offer(Offer::Takeback));
    pair.cut(LinkError::Closed);
    assert!(pair.call("Bob").unwrap()[0].contains(&Event::Game(Change::Lapsed)));
    pair.host_does(Command::Offer(Offer::Takeback));
    assert_eq!(game(&pair.guest).prompt(), Prompt::Accept(Offer::Takeback));
}

#[test]
fn a_bot_gives_away_the_seat_of_a_guest_who_is_idle_or_away() {
    for (is_over, is_away, patience) in
        [(false, false, 600_000), (true, false, 60_000), (true, true, 60_000)]
    {
        let bot = Profile { is_bot: true, ..profile("Ada") };
        let setup = HostSetup { stays: true, ..host_setup(EMPTY) };
        let mut pair = Pair::playing(Session::host(bot, setup));
        if is_over {
            pair.guest_does(Command::Concede);
        }
        pair.wait(patience);
        pair.guest_does(Command::Say("still here".into()));
        if is_away {
            pair.cut(Outage::PageAway);
        }
        pair.wait(patience - 1);
        assert_eq!(pair.call("Cy"), None);
        pair.wait(1);
        pair.call("Cy").unwrap();
        assert_eq!(pair.moves(), 0);
    }
}

#[test]
fn a_game_that_a_bot_has_just_accepted_gives_its_guest_the_longer_time() {
    let bot = Profile { is_bot: true, ..profile("Ada") };
    let mut pair =
        Pair::playing(Session::host(bot, HostSetup { stays: true, ..host_setup(EMPTY) }));
    pair.guest_does(Command::Concede);
    pair.guest_does(Command::Answer(true));
    pair.host_does(Command::Answer(true));
    pair.wait(599_999);
    assert_eq!(pair.call("Cy"), None);
}

#[test]
fn a_person_waits_for_an_idle_guest_without_end() {
    assert_eq!(Pair::playing(staying_host(EMPTY)).host.deadline(), None);
}
