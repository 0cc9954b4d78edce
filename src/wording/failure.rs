//! What went wrong, and what to try.

use crate::game::Foul;
use crate::proto::{Reason, VERSION};
use crate::session::{Failure, GUESSES_PER_MINUTE, HANDSHAKE_TIME};

/// One line about `failure`. `host` is what the guest was told to join, such as `attic, port 4000`.
pub fn failure(failure: &Failure, host: &str) -> String {
    let unconnected = |why: &str| format!("could not connect to {host}: {why}");
    let violation = |what: &str| format!("the other end broke the protocol: it sent {what}");
    match failure {
        Failure::UnknownName(why) => unconnected(&format!(
            "unknown name ({why}). Check the spelling, or use an address that ttts lists."
        )),
        Failure::NobodyListens => unconnected(
            "connection refused. Check that ttts is running there, and the port in its join line.",
        ),
        Failure::Unreachable(why) => {
            unconnected(&format!("{why}. Check the address, the network and any firewall."))
        }
        Failure::NoAnswer => unconnected(&format!(
            "no answer in {} seconds. Check the address and port, and that no firewall is in the way.",
            HANDSHAKE_TIME.as_secs()
        )),
        Failure::HungUp => unconnected(
            "it hung up without a word. Either it is not a tic-tac-toe server, or ttts has just \
             ended. Check the port.",
        ),
        Failure::NotAServer => format!(
            "what answers on {host} is not a tic-tac-toe server. Check the port in the join line."
        ),
        Failure::Denied(Reason::Busy) => format!(
            "there is a game in progress on {host}. Ask for a new one to be hosted, or run ttts yourself."
        ),
        Failure::Denied(Reason::WrongPassword) => {
            "wrong password. Ask the host for it, and give it with --password or TTT_PASSWORD."
                .into()
        }
        Failure::Denied(Reason::TooManyGuesses) => format!(
            "too many wrong passwords from this address (the limit is {GUESSES_PER_MINUTE} a \
             minute). Wait a minute, then try again."
        ),
        Failure::Denied(Reason::Version) => unconnected(&format!(
            "it does not speak protocol version {VERSION}. Update both ends to the same release."
        )),
        Failure::Denied(_) => unconnected("the host turned this end away. Try again."),
        Failure::Lost(why) => format!("connection lost: {why}"),
        Failure::Garbled(error) => violation(&error.to_string()),
        Failure::SecondHandshake => violation("a second handshake"),
        Failure::Foul(Foul::Illegal(_, why)) => violation(&format!("an illegal move ({why})")),
        Failure::Foul(Foul::NothingToAnswer) => violation("an answer to no offer"),
        Failure::Foul(Foul::NothingToTakeBack) => violation("a takeback of no move"),
        Failure::Foul(Foul::StepAhead) => violation("an offer from a step not yet reached"),
        Failure::Foul(_) => violation("a message out of turn"),
        Failure::Accused => "the other end says that this one broke the protocol".into(),
        Failure::Output(why) => format!("cannot write to stdout: {why}"),
    }
}
