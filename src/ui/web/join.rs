//! Asks the host for the seat on a page's behalf, as a `tttc` would.

use std::net::IpAddr;

use super::seat::{PageSeat, Turn};
use crate::board::Shape;
use crate::game::Opponent;
use crate::net::LocalGuest;
use crate::net::http::Form;
use crate::proto::{Identity, MAX_NAME, MAX_PASSWORD, Profile, random};
use crate::session::{ConnectError, Ending, Failure, HOLD_TIME, Session, Vacancy, printable};
use crate::ui::controller::{Coach, Controller, Setup};
use crate::ui::wording;

const HOST: &str = "the host";

/// Gives the seat and its key, or the words for why not.
pub fn join(
    form: &Form,
    _: IpAddr,
    coach: Box<dyn Coach>,
    turn: &mut Turn,
) -> Result<(PageSeat, String), String> {
    let name = printable(form.get("name").trim(), usize::MAX);
    let password = form.get("password");
    for (what, text, limit) in [("name", &name, MAX_NAME), ("password", &password, MAX_PASSWORD)] {
        if text.chars().count() > limit {
            return Err(format!("That is too long: a {what} is limited to {limit} characters."));
        }
    }
    let secret = random();
    let key = format!("{:032x}", u128::from_ne_bytes(secret));

    let setup = Setup {
        my_name: name.clone(),
        opponent: Opponent::Remote,
        first_shape: Shape::CLASSIC,
        host: HOST.into(),
        kept_arguments: Vec::new(),
    };
    let session = Session::guest(Profile { name, is_bot: false }, Opponent::Remote, turn.now);
    let mut guest =
        LocalGuest::new(Controller::new(setup, coach), session, Identity::random().key());
    turn.serve(&mut guest);
    match guest.session.ending() {
        Some(Ending::Failed(failure)) => Err(refusal(failure, turn.host.vacancy())),
        _ => Ok((PageSeat::new(guest, &key, turn.now), key)),
    }
}

/// The terminal's advice, to give an option or run a program, is no use on a phone.
fn refusal(failure: &Failure, vacancy: Vacancy) -> String {
    match failure {
        Failure::Connect(ConnectError::Busy) if vacancy == Vacancy::Held => {
            format!(
                "There is a game in progress. Its player is away, and the seat is held for {} \
                 minutes at most.",
                HOLD_TIME.as_secs() / 60
            )
        }
        Failure::Connect(ConnectError::Busy) => {
            "There is a game in progress. Try again when it is over. If it is your own and its page \
             is closed, join by the same name in half a minute."
                .into()
        }
        _ => wording::capitalised(&wording::failure(failure, HOST)),
    }
}
