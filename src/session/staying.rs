//! Who gets a staying host's seat, and how long its guest keeps trying. The clock is simulated.

use super::host::Vacancy;
use super::tests::{events, exchange, guest};
use super::*;
use crate::board::Square;
use crate::game::Offer;
use crate::proto::{Counts, Hello, Password, Resume, SeatToken};

pub fn staying_host(position: &str) -> Session {
    let game = Game::new_unbegun(position);
    let new_token = || crate::sys::random().ok().map(SeatToken);
    let stay = Stay { x: Some(Seat::Guest), coin: fastrand::Rng::with_seed(0), new_token };
    Session::host("Ada".into(), Password::default(), game, Some(stay))
}

const CENTRE: Square = Square { column: 1, row: 1 };

/// Ada has played the centre against Bob.
fn playing() -> (Session, Session) {
    let (mut host, mut bob) = (staying_host(".../.../..."), guest("Bob"));
    exchange(&mut host, &mut bob);
    host.handle_command(Command::Play(CENTRE));
    exchange(&mut host, &mut bob);
    (host, bob)
}

fn cut(ends: &mut [&mut Session], now: Instant) {
    for end in ends {
        end.handle_disconnect(LinkError::Closed, now);
        events(end);
    }
}

fn call(
    host: &mut Session,
    name: &str,
    version: u8,
    resume: Option<Resume>,
    now: Instant,
) -> Result<(), ByeReason> {
    let (name, password) = (name.into(), Password::default());
    let hello = Hello { lowest_version: 1, highest_version: version, name, password, resume };
    host.admit(&hello, [127, 0, 0, 1].into(), now)
}

fn game(session: &Session) -> &Game {
    &session.view().unwrap().game
}

#[test]
fn neither_a_name_nor_a_guessed_token_unseats_a_guest() {
    let ((mut host, _bob), now) = (playing(), Instant::now());
    let guess = Resume { token: SeatToken([0; 16]), received: Default::default() };
    for resume in [None, Some(guess)] {
        assert_eq!(call(&mut host, "Bob", 2, resume, now), Err(ByeReason::Busy));
    }
    assert_eq!(host.poll_output(), None);
}

#[test]
fn the_seat_is_held_for_two_minutes_and_then_a_stranger_starts_afresh() {
    let ((mut host, mut bob), now) = (playing(), Instant::now());
    cut(&mut [&mut host, &mut bob], now);
    let (almost, after) = (now + Duration::from_secs(119), now + Duration::from_secs(120));
    assert_eq!([almost, after].map(|at| host.vacancy(at)), [Vacancy::Held, Vacancy::Open]);
    assert_eq!(call(&mut host, "Cy", 2, None, almost), Err(ByeReason::Busy));
    assert_eq!(call(&mut host, "Cy", 2, None, after), Ok(()));
    assert!(game(&host).board().is_empty() && game(&host).turn() == Seat::Guest);

    events(&mut host);
    let told = &exchange(&mut host, &mut bob)[1];
    let busy = ConnectError::Denied(ByeReason::Busy).into();
    assert!(matches!(&told[..], [Event::Abandoned(_), Event::Ended(ending)] if *ending == busy));
}

#[test]
fn the_guest_of_a_restarted_host_is_told_and_plays_the_new_match() {
    let (_, mut bob) = playing();
    cut(&mut [&mut bob], Instant::now());
    let told = &exchange(&mut staying_host("X../.../..."), &mut bob)[1];
    assert!(matches!(told[..], [Event::Abandoned(_), Event::Met, ..]), "{told:?}");
    assert_eq!(game(&bob).board().to_string(), "X../.../...");
}

#[test]
fn the_same_name_gets_the_match_back_unless_it_said_goodbye_between_games() {
    for (conceded, goodbye, kept) in [(false, true, true), (true, false, true), (true, true, false)]
    {
        let (mut host, mut bob) = playing();
        if conceded {
            bob.handle_command(Command::Concede);
        }
        if goodbye {
            bob.handle_command(Command::Leave);
        }
        exchange(&mut host, &mut bob);
        let before = game(&bob).history();
        if !goodbye {
            cut(&mut [&mut host], Instant::now());
        }
        let mut again = guest("Bob");
        exchange(&mut host, &mut again);
        assert_eq!(game(&again).history() == before, kept);
        assert_eq!(game(&again).history(), game(&host).history());
    }
}

#[test]
fn an_open_offer_lapses_when_the_guest_starts_again_and_can_be_made_anew() {
    let (mut host, _) = playing();
    host.handle_command(Command::Offer(Offer::Takeback));
    cut(&mut [&mut host], Instant::now());
    let mut again = guest("Bob");
    assert!(exchange(&mut host, &mut again)[0].contains(&Event::Game(Change::Lapsed)));
    host.handle_command(Command::Offer(Offer::Takeback));
    exchange(&mut host, &mut again);
    assert_eq!(game(&again).prompt(), Prompt::Accept(Offer::Takeback));
}

#[test]
fn a_guest_of_version_1_gets_a_position_and_the_host_forgets_its_moves_too() {
    let (mut host, _) = playing();
    cut(&mut [&mut host], Instant::now());
    call(&mut host, "Bob", 1, None, Instant::now()).unwrap();
    let (name, board) = ("Ada".into(), ".../.X./...".parse().unwrap());
    let welcome = Message::Welcome { version: 1, name, x: Seat::Host, board };
    assert_eq!(
        [host.poll_output(), host.poll_output()],
        [Some(Output::Send(welcome)), Some(Output::Event(Event::Rejoined))]
    );
    assert_eq!(game(&host).takeback(Seat::Host), Err(IllegalAction::NothingToTakeBack));
}

#[test]
fn chat_that_cannot_be_sent_again_is_owned_up_to() {
    let (mut host, mut bob) = playing();
    for number in 0..60 {
        host.handle_command(Command::Say(number.to_string()));
    }
    cut(&mut [&mut host, &mut bob], Instant::now());
    host.handle_command(Command::Say("anyone?".into()));
    let [hosts, bobs] = exchange(&mut host, &mut bob);
    assert!(
        hosts.contains(&Event::Refused(CommandError::Disconnected))
            && hosts.contains(&Event::ChatLost(10))
    );
    assert_eq!(bobs.iter().filter(|event| matches!(event, Event::Chat { .. })).count(), 50);

    host.handle_command(Command::Say("bye".into()));
    cut(&mut [&mut host], Instant::now());
    assert!(exchange(&mut host, &mut guest("Bob"))[0].contains(&Event::ChatLost(1)));
}

/// When, in milliseconds, a guest whose every call fails in the given way gives up, and how.
fn redial(fate: impl Fn(u64) -> Option<ConnectError>) -> (u64, Ending) {
    let ((_, mut bob), start) = (playing(), Instant::now());
    cut(&mut [&mut bob], start);
    for millis in (0..).step_by(500) {
        let now = start + Duration::from_millis(millis);
        bob.handle_timeout(now);
        if let Some(error) = fate(millis) {
            bob.handle_connect_error(error, now);
        }
        if let Some(ending) = bob.ending() {
            return (millis, ending.clone());
        }
    }
    unreachable!()
}

#[test]
fn a_guest_gives_up_after_three_seconds_of_refusals_or_ten_minutes_of_silence() {
    assert_eq!(redial(|_| Some(ConnectError::Refused)), (3000, Ending::PeerVanished));
    assert_eq!(
        redial(|at| (at >= 60_000).then_some(ConnectError::HungUp)),
        (63_000, Ending::PeerVanished)
    );
    let now_and_then = |at: u64| at.is_multiple_of(5000).then_some(ConnectError::Refused);
    for (millis, ending) in [redial(|_| None), redial(now_and_then)] {
        assert!(millis == 600_000 && matches!(ending, Ending::Failed(Failure::Lost(_))));
    }
}

#[test]
fn a_token_with_counts_that_cannot_be_true_resumes_nothing() {
    let (mut host, bob) = playing();
    let Replay { token, received, .. } = bob.replay.unwrap();
    let claims = [
        Counts { actions: received.actions + 1, ..received },
        Counts { chats: received.chats + 1, ..received },
        Counts { chats: u32::MAX, ..received },
        received,
    ];
    let admitted = claims.map(|received| {
        call(&mut host, "Bob", 2, Some(Resume { token, received }), Instant::now()).is_ok()
    });
    assert_eq!(admitted, [false, false, false, true]);
}

#[test]
fn a_new_guest_does_not_pay_for_the_last_ones_flood() {
    let ((mut host, _), now) = (playing(), Instant::now());
    for _ in 0..2 * CHAT_BURST {
        host.handle_message(Message::Chat("spam".into()), now);
    }
    host.handle_message(Message::Bye(ByeReason::Leaving), now);
    call(&mut host, "Cy", 2, None, now).unwrap();
    events(&mut host);
    host.handle_message(Message::Chat("hello".into()), now);
    assert!(matches!(events(&mut host)[..], [Event::Chat { .. }]));
}
