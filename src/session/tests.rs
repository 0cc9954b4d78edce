use std::iter;

use super::*;
use crate::board::Shape;

fn events(session: &mut Session) -> Vec<Event> {
    iter::from_fn(|| session.poll_event()).collect()
}

fn relay(from: &mut Session, to: &mut Session) {
    while let Some(message) = from.poll_message() {
        to.handle_message(message, Instant::now());
    }
}

/// A host and a guest that have shaken hands.
fn met(guest_name: &str) -> (Session, Session) {
    let mut host = Session::host("Ada".into(), Seat::Host, Board::new(Shape::CLASSIC));
    let mut guest = Session::guest(guest_name.into(), Password::default(), Instant::now());
    relay(&mut guest, &mut host);
    relay(&mut host, &mut guest);
    events(&mut host);
    events(&mut guest);
    (host, guest)
}

#[test]
fn a_guest_gives_up_after_ten_seconds_unless_it_is_welcomed() {
    let start = Instant::now();
    let mut guest = Session::guest("Bob".into(), Password::default(), start);
    guest.handle_timeout(start + Duration::from_millis(9_999));
    assert_eq!((guest.ending(), guest.deadline()), (None, Some(start + Duration::from_secs(10))));
    guest.handle_timeout(start + Duration::from_secs(10));
    assert_eq!(
        (guest.ending(), guest.deadline()),
        (Some(&Ending::Failed(Failure::NoAnswer)), None)
    );
    assert_eq!(met("Bob").1.deadline(), None);
}

#[test]
fn the_other_ends_name_is_made_safe_short_and_never_empty() {
    for (sent, shown) in
        [("a\nb", "a\u{fffd}b"), (" ", "Guest"), (&"é".repeat(99), &"é".repeat(32))]
    {
        assert_eq!(met(sent).0.view().unwrap().their_name, shown);
    }
}

#[test]
fn chat_is_limited_in_characters_and_not_in_bytes() {
    let (mut host, mut guest) = met("Bob");
    host.handle_command(Command::Say("世".repeat(241)));
    assert_eq!(events(&mut host), [Event::Refused(Refusal::ChatTooLong)]);
    host.handle_command(Command::Say("世".repeat(240)));
    relay(&mut host, &mut guest);
    guest.handle_message(Message::Chat("世".repeat(241)), Instant::now());
    let chat = |cut| Event::Chat { by: Seat::Host, text: "世".repeat(240), cut };
    assert_eq!(events(&mut guest), [chat(false), chat(true)]);
}

#[test]
fn no_to_playing_again_is_goodbye_and_the_first_ending_stands() {
    let (mut host, mut guest) = met("Bob");
    host.handle_command(Command::Concede);
    host.handle_command(Command::Answer(false));
    relay(&mut host, &mut guest);
    host.handle_fault(Fault::Lost("too late".into()));
    assert_eq!((host.ending(), guest.ending()), (Some(&Ending::Left), Some(&Ending::PeerLeft)));
    assert_eq!(guest.poll_message(), None);
}
