//! What went wrong, and what to try.

use crate::game::IllegalAction;
use crate::proto::VERSION;
use crate::session::{ConnectError, Failure, GUESSES_PER_MINUTE, HANDSHAKE_TIME, Violation};

const NOR_NEARBY: &str = "and no open game on the local network has that name. Its seat may be \
    taken. Check the name, or use an address that ttts lists.";
const OPEN_THE_PORT: &str = "Have the host allow this TCP port, or host the game yourself.";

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
    let seconds = HANDSHAKE_TIME.as_secs();
    match error {
        ConnectError::BadAddress(why) => unconnected(why),
        ConnectError::UnknownName { searched: false } => unconnected(
            "unknown name. Check it and this machine's connection, or use an address that ttts lists.",
        ),
        ConnectError::UnknownName { searched: true } => {
            unconnected(&format!("unknown name, {NOR_NEARBY}"))
        }
        ConnectError::OtherPort(port) => unconnected(&format!(
            "the game that is open there has port {port}. One on the port that you gave has ended, \
             or its seat is taken."
        )),
        ConnectError::NoResolver { searched: true } => {
            unconnected(&format!("no name server answers for it, {NOR_NEARBY}"))
        }
        ConnectError::NoResolver { searched: false } => unconnected(
            "no name server answers. Check this machine's connection and its DNS, or use an \
             address that ttts lists.",
        ),
        ConnectError::NoRoute { ipv6: false } => unconnected(
            "this machine has no route to that network. Check that it is online, and on the same \
             network as the host.",
        ),
        ConnectError::NoRoute { ipv6: true } => unconnected(
            "this machine has no IPv6 route to that network. Use an IPv4 address that ttts lists.",
        ),
        ConnectError::OtherNetwork => unconnected(
            "that is a private address, on none of this machine's networks. From another home, \
             join by a VPN or a forwarded port, or have the host run ttts --url behind a tunnel.",
        ),
        ConnectError::NoMachine => unconnected(
            "no machine answers at that address. Check it: the host may be switched off, asleep or \
             on another network, or a guest Wi-Fi may keep you apart.",
        ),
        ConnectError::Rejected => unconnected(&format!(
            "a firewall rejected the call, or a router has no way to that address. {OPEN_THE_PORT}"
        )),
        ConnectError::Forbidden => unconnected(&format!(
            "a firewall or a VPN forbids the call, on this machine or on the way. {OPEN_THE_PORT}"
        )),
        ConnectError::Refused => unconnected(
            "connection refused. Check that ttts is running there, and the address and port in its \
             join line. If they are right, a firewall is rejecting the call.",
        ),
        ConnectError::RefusedHere => unconnected(
            "connection refused. Check that ttts is running on this machine, and its port. For a \
             game on another machine, use an address that its ttts lists.",
        ),
        ConnectError::Unreachable(why) => {
            unconnected(&format!("{why}. Check the address, the network and any firewall."))
        }
        ConnectError::TimedOut => unconnected(&format!(
            "no answer in {seconds} seconds. If the address is right and that machine is on, a \
             firewall is dropping the call. {OPEN_THE_PORT}"
        )),
        ConnectError::Silent => unconnected(&format!(
            "it took the call, but then gave no answer in {seconds} seconds. Either ttts is stopped \
             there (after Ctrl-Z, type fg), or another program has the port."
        )),
        ConnectError::HungUp => unconnected(
            "it hung up without a word. Either it is not a tic-tac-toe server, or ttts has just \
             ended. Check the port.",
        ),
        ConnectError::NotAServer => format!(
            "what answers on {host} is not a tic-tac-toe server. Check the port in the join line."
        ),
        ConnectError::Forged => format!(
            "{host} broke the protocol, or something on the way altered the handshake. Try again."
        ),
        // The host does not say whether its seat is taken or held.
        ConnectError::Busy => format!(
            "there is a game in progress on {host}. If it is yours, join from the account that you \
             played on, or have the host type open. Otherwise try later, or run ttts yourself."
        ),
        ConnectError::WrongPassword => {
            "wrong password. Check it with the host: case and spaces count.".into()
        }
        ConnectError::PasswordNeeded => {
            "wrong password: this game needs one, and none was given. Ask the host for it, and \
             add --password WORD or set TTT_PASSWORD."
                .into()
        }
        ConnectError::HostHasNoPassword => format!(
            "the game on {host} has no password, so it may not be the one that you mean. To join \
             it anyway, leave out --password and TTT_PASSWORD."
        ),
        ConnectError::TooManyGuesses => format!(
            "too many wrong passwords from this address (the limit is {GUESSES_PER_MINUTE} a \
             minute). Wait a minute, then try again."
        ),
        ConnectError::Version => unconnected(&format!(
            "it does not speak protocol version {VERSION}. Update both ends to the same release."
        )),
        ConnectError::OtherHost => unconnected("another host has the port now."),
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
