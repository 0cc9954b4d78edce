//! How long each end waits for the other, and what ends the wait.

use super::*;
use crate::proto::{Counts, Hello};

#[test]
fn a_first_call_has_ten_seconds() {
    let start = Instant::now();
    let mut guest = Session::guest(profile("Bob"), Opponent::Remote, start);
    guest.handle_connect(start + Duration::from_secs(5));
    guest.handle_timeout(start + Duration::from_millis(9_999));
    assert_eq!(guest.ending(), None);
    guest.handle_timeout(start + Duration::from_secs(10));
    assert_eq!((guest.ending(), guest.deadline()), (Some(&ConnectError::Silent.into()), None));
}

#[test]
fn a_plain_match_waits_ten_minutes_after_silence() {
    let mut pair = Pair::playing(host(EMPTY));
    pair.cut(Outage::Silence);
    pair.wait(599_999);
    assert_eq!(pair.call("Cy"), None);
    assert!(pair.exchange().iter().all(|told| told.contains(&Event::Rejoined)));
    assert_eq!([pair.host.deadline(), pair.guest.deadline()], [None, None]);

    pair.cut(Outage::Silence);
    pair.wait(600_000);
    assert_eq!([pair.host.ending(), pair.guest.ending()], [Some(&Outage::TooLong.into()); 2]);
}

#[test]
fn a_plain_host_waits_three_seconds_after_a_reset() {
    let mut pair = Pair::playing(host(EMPTY));
    pair.cut(Outage::Reset);
    pair.wait(2_999);
    assert!(pair.host.ending().is_none() && pair.guest.wants_connection());
    pair.wait(1);
    assert_eq!(pair.host.ending(), Some(&Ending::PeerVanished));
}

#[test]
fn the_end_of_the_stream_ends_a_plain_match_but_not_a_staying_one() {
    for (host, ending) in [(host(EMPTY), Some(&Ending::PeerVanished)), (staying_host(EMPTY), None)]
    {
        let mut pair = Pair::playing(host);
        pair.cut(LinkError::Closed);
        assert_eq!([pair.host.ending(), pair.guest.ending()], [ending; 2]);
    }
}

#[test]
fn no_to_playing_again_is_goodbye_and_the_first_ending_stands() {
    let mut pair = Pair::new(host(EMPTY));
    pair.host_does(Command::Concede);
    pair.host_does(Command::Answer(false));
    assert_eq!(pair.cut(Outage::Silence), [[], []]);
    assert_eq!(pair.host.ending(), Some(&Ending::Left));
    assert_eq!(pair.guest.ending(), Some(&Ending::PeerLeft));
}

/// When, in milliseconds, a guest whose every call fails in the given way gives up, and how.
fn redial(fate: impl Fn(u64) -> Option<ConnectError>) -> (u64, Ending) {
    let mut pair = Pair::playing(host(EMPTY));
    pair.cut(Outage::Silence);
    for millis in (0..).step_by(500) {
        if let Some(error) = fate(millis) {
            pair.guest.handle_connect_error(error, pair.now);
        }
        if let Some(ending) = pair.guest.ending() {
            return (millis, ending.clone());
        }
        pair.wait(500);
    }
    unreachable!()
}

#[test]
fn a_guest_gives_up_after_three_seconds_of_refusals_on_end() {
    assert_eq!(redial(|_| Some(ConnectError::RefusedHere)), (3000, Ending::PeerVanished));
    let later = |at| (at >= 60_000).then_some(ConnectError::HungUp);
    assert_eq!(redial(later), (63_000, Ending::PeerVanished));
    let now_and_then = |at: u64| at.is_multiple_of(5000).then_some(ConnectError::Refused);
    assert_eq!(redial(now_and_then), (600_000, Outage::TooLong.into()));
}

#[test]
fn a_guesser_at_the_guests_address_does_not_end_its_match() {
    assert_eq!(redial(|_| Some(ConnectError::TooManyGuesses)).0, 600_000);
}

#[test]
fn a_returning_guest_says_nothing_to_a_host_with_another_key() {
    let mut pair = Pair::playing(host(EMPTY));
    pair.cut(Outage::Silence);
    let mut impostor = Session::host(profile("Eve"), host_setup(EMPTY));
    exchange(&mut impostor, &mut pair.guest);
    assert!(impostor.view().is_none() && pair.guest.wants_connection());
    assert!(pair.exchange()[1].contains(&Event::Rejoined));
}

#[test]
fn a_guest_whose_counts_cannot_be_true_or_that_missed_its_welcome_is_sent_the_whole_match() {
    let mut pair = Pair::playing(host(EMPTY));
    let honest = pair.guest.greet(None).unwrap();
    let Counts { actions, chats } = honest.received;
    let counting = |actions, chats| Hello { received: Counts { actions, chats }, ..honest.clone() };
    for (hello, is_resumed) in [
        (counting(actions + 1, chats), false),
        (counting(actions, chats + 1), false),
        (counting(actions, u32::MAX), false),
        (Hello { welcomes: 0, ..honest.clone() }, false),
        (honest.clone(), true),
    ] {
        let mut host = pair.host.clone();
        host.admit(&hello, key("Bob"), pair.now).unwrap();
        let Some(Output::Send(answer)) = host.poll_output() else { panic!("no answer") };
        assert_eq!(matches!(answer, Message::Resumed(_)), is_resumed, "{hello:?}");
    }
}
