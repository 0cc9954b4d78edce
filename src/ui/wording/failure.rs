//! What went wrong, and what to try.

use crate::game::IllegalAction;
use crate::proto::{ByeReason, VERSION};
use crate::session::{ConnectError, Failure, GUESSES_PER_MINUTE, HANDSHAKE_TIME, Violation};

/// One line about `failure`. `host` is what the guest was told to join, such as `attic, port 4000`.
pub fn failure(failure: &Failure, host: &str) -> String {
    match failure {
        Failure::Connect(error) => connect_error(error, host),
        Failure::Lost(why) => format!("connection lost: {why}"),
        Failure::Protocol(how) => violation(how),
    }
}

fn connect_error(error: &ConnectError, host: &str) -> String {
    let unconnected = |why: &str| format!("could not connect to {host}: {why}");
    match error {
        ConnectError::UnknownName(why) => unconnected(&format!(
            "unknown name ({why}). Check the spelling, or use an address that ttts lists."
        )),
        ConnectError::Refused => unconnected(
            "connection refused. Check that ttts is running there, and the port in its join line.",
        ),
        ConnectError::Unreachable(why) => {
            unconnected(&format!("{why}. Check the address, the network and any firewall."))
        }
        ConnectError::TimedOut => unconnected(&format!(
            "no answer in {} seconds. Check the address and port, and that no firewall is in the way.",
            HANDSHAKE_TIME.as_secs()
        )),
        ConnectError::HungUp => unconnected(
            "it hung up without a word. Either it is not a tic-tac-toe server, or ttts has just \
             ended. Check the port.",
        ),
        ConnectError::NotAServer => format!(
            "what answers on {host} is not a tic-tac-toe server. Check the port in the join line."
        ),
        ConnectError::Denied(ByeReason::Busy) => format!(
            "there is a game in progress on {host}. Ask for a new one to be hosted, or run ttts yourself."
        ),
        ConnectError::Denied(ByeReason::WrongPassword) => {
            "wrong password. Ask the host for it, and give it with --password or TTT_PASSWORD."
                .into()
        }
        ConnectError::Denied(ByeReason::TooManyGuesses) => format!(
            "too many wrong passwords from this address (the limit is {GUESSES_PER_MINUTE} a \
             minute). Wait a minute, then try again."
        ),
        ConnectError::Denied(ByeReason::Version) => unconnected(&format!(
            "it speaks no protocol version from 1 to {VERSION}. Update both ends to the same release."
        )),
        ConnectError::Denied(_) => unconnected("the host turned this end away. Try again."),
    }
}

fn violation(violation: &Violation) -> String {
    let sent = match violation {
        Violation::Ours => return "the other end says that this one broke the protocol".into(),
        Violation::Malformed(error) => &error.to_string(),
        Violation::Unexpected => "a message that has no place in a game",
        Violation::Illegal(IllegalAction::Move(_, why)) => &format!("an illegal move ({why})"),
        Violation::Illegal(IllegalAction::NothingToAnswer) => "an answer to no offer",
        Violation::Illegal(IllegalAction::NothingToTakeBack) => "a takeback of no move",
        Violation::Illegal(IllegalAction::StepAhead) => "an offer from a step not yet reached",
        Violation::Illegal(_) => "a message out of turn",
    };
    format!("the other end broke the protocol: it sent {sent}")
}
