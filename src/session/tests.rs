//! Two sessions in memory. The helpers serve the tests of the layers below this one too.

use super::*;
use crate::board::{Board, Shape};
use crate::proto::{Hello, Password};

/// Drains a session whose messages go nowhere.
pub fn events(session: &mut Session) -> Vec<Event> {
    let outputs = session.outputs.drain(..);
    outputs
        .filter_map(|output| if let Output::Event(event) = output { Some(event) } else { None })
        .collect()
}

/// Connects the two if the guest wants it, carries messages until both are quiet, and gives the
/// events of each.
pub fn exchange(host: &mut Session, guest: &mut Session) -> [Vec<Event>; 2] {
    let (now, mut events, ends) = (Instant::now(), [Vec::new(), Vec::new()], [host, guest]);
    if ends[1].wants_connection() {
        ends[1].handle_connect(now);
    }
    while let Some((from, output)) = (0..2).find_map(|end| Some((end, ends[end].poll_output()?))) {
        match output {
            Output::Send(Message::Hello(hello)) => {
                if let Err(reason) = ends[0].admit(&hello, [127, 0, 0, 1].into(), now) {
                    ends[1].handle_message(Message::Bye(reason), now);
                }
            }
            Output::Send(message) => ends[1 - from].handle_message(message, now),
            Output::Event(event) => events[from].push(event),
            Output::Close | Output::FailFast => {}
        }
    }
    events
}

pub fn host(position: &str) -> Session {
    Session::host("Ada".into(), Password::default(), Game::new_unbegun(position), None)
}

pub fn guest(name: &str) -> Session {
    Session::guest(name.into(), Password::default(), Instant::now())
}

/// A host and a guest that have shaken hands.
fn met(guest_name: &str) -> (Session, Session) {
    let (mut host, mut guest) = (host(&Board::new(Shape::CLASSIC).to_string()), guest(guest_name));
    exchange(&mut host, &mut guest);
    (host, guest)
}

#[test]
fn the_seat_goes_once_and_only_to_a_version_in_common() {
    let mut host = host(".../.../...");
    let mut admit = |lowest_version, highest_version| {
        let password = Password::new("not needed");
        let hello =
            Hello { lowest_version, highest_version, name: String::new(), password, resume: None };
        host.admit(&hello, [127, 0, 0, 1].into(), Instant::now())
    };
    assert_eq!(admit(8, 9), Err(ByeReason::Version));
    assert_eq!(admit(1, 9), Ok(()));
    assert_eq!(admit(1, 1), Err(ByeReason::Busy));
}

#[test]
fn a_guest_gives_up_after_ten_seconds_unless_it_is_welcomed() {
    let start = Instant::now();
    let mut guest = Session::guest("Bob".into(), Password::default(), start);
    guest.handle_timeout(start + Duration::from_millis(9_999));
    assert_eq!((guest.ending(), guest.deadline()), (None, Some(start + Duration::from_secs(10))));
    guest.handle_timeout(start + Duration::from_secs(10));
    assert_eq!((guest.ending(), guest.deadline()), (Some(&ConnectError::TimedOut.into()), None));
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
    assert_eq!(events(&mut host), [Event::Refused(CommandError::ChatTooLong)]);
    host.handle_command(Command::Say("世".repeat(240)));
    guest.handle_message(Message::Chat("世".repeat(241)), Instant::now());
    let chat = |cut| Event::Chat { by: Seat::Host, text: "世".repeat(240), cut };
    assert_eq!(exchange(&mut host, &mut guest)[1], [chat(true), chat(false)]);
}

#[test]
fn no_to_playing_again_is_goodbye_and_the_first_ending_stands() {
    let (mut host, mut guest) = met("Bob");
    host.handle_command(Command::Concede);
    host.handle_command(Command::Answer(false));
    exchange(&mut host, &mut guest);
    host.handle_disconnect(LinkError::Lost("too late".into()), Instant::now());
    assert_eq!((host.ending(), guest.ending()), (Some(&Ending::Left), Some(&Ending::PeerLeft)));
    assert_eq!(guest.poll_output(), None);
}
