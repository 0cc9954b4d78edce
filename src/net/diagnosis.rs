//! Tells from the system's errors what is really in the way of a call.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use rustix::io::Errno;

use super::address;
use crate::session::ConnectError;

/// A firewall's rejection and an absent machine give the same error. The first comes at once or with
/// the second SYN, and the other only when ARP gives up, after three seconds.
const REJECTION_TIME: Duration = Duration::from_secs(2);

/// The system's resolver would take `192.168.1` for 192.168.0.1, and `010` for 8, and so call some
/// other machine. Only the short forms of loopback, such as `127.1`, are meant that way.
pub fn of_name(name: &str) -> Option<ConnectError> {
    let is_numeric = name.contains('.') && name.chars().all(|it| it.is_ascii_digit() || it == '.');
    let why =
        "an IPv4 address is four numbers up to 255, with no zeros in front, as in 192.168.1.5";
    (is_numeric && !name.starts_with("127.")).then(|| ConnectError::BadAddress(why.into()))
}

/// `error` is none if the resolver never answered. `searched` is whether discovery was tried too.
pub fn of_lookup(error: Option<&io::Error>, searched: bool) -> ConnectError {
    // Of `getaddrinfo`'s code, `std` keeps only the text. These are `EAI_AGAIN` and `EAI_FAIL`,
    // as glibc and musl word them.
    let is_down = error.map(io::Error::to_string).is_none_or(|text| {
        ["Temporary failure", "Try again", "Non-recoverable"].iter().any(|it| text.contains(it))
    });
    if is_down {
        ConnectError::NoResolver { searched }
    } else {
        ConnectError::UnknownName { searched }
    }
}

/// Why a call to `address` failed, `elapsed` after it was made.
pub fn of_call(error: &io::Error, address: SocketAddr, elapsed: Duration) -> ConnectError {
    let lacks_family = error.kind() == ErrorKind::AddrNotAvailable
        || Errno::from_io_error(error) == Some(Errno::AFNOSUPPORT);
    match error.kind() {
        ErrorKind::ConnectionRefused if address::is_own(address.ip()) => ConnectError::RefusedHere,
        ErrorKind::ConnectionRefused => ConnectError::Refused,
        ErrorKind::ConnectionReset => ConnectError::HungUp,
        ErrorKind::HostUnreachable if elapsed < REJECTION_TIME => ConnectError::Rejected,
        ErrorKind::HostUnreachable => ConnectError::NoMachine,
        ErrorKind::PermissionDenied => ConnectError::Forbidden,
        ErrorKind::TimedOut => ConnectError::TimedOut,
        ErrorKind::NetworkUnreachable | ErrorKind::NetworkDown => {
            ConnectError::NoRoute { ipv6: address.is_ipv6() }
        }
        _ if lacks_family => ConnectError::NoRoute { ipv6: address.is_ipv6() },
        _ => ConnectError::Unreachable(error.to_string()),
    }
}

/// Of the errors from a name's several addresses, the one that got furthest is told. That IPv6 has
/// no route would only mislead when IPv4 was refused.
pub const fn progress(error: &ConnectError) -> u8 {
    match error {
        ConnectError::Refused | ConnectError::RefusedHere | ConnectError::HungUp => 4,
        ConnectError::Rejected | ConnectError::Forbidden => 3,
        ConnectError::NoRoute { ipv6: false } => 1,
        ConnectError::NoRoute { ipv6: true } => 0,
        _ => 2,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resolver_that_is_down_is_not_a_spelling_mistake() {
        let of = |text| of_lookup(Some(&io::Error::other(text)), false);
        let down = ConnectError::NoResolver { searched: false };
        assert_eq!(of("lookup: Temporary failure in name resolution"), down);
        assert_eq!(of_lookup(None, false), down);
        let unknown = ConnectError::UnknownName { searched: false };
        assert_eq!(of("lookup: Name or service not known"), unknown);
    }

    #[test]
    fn a_mistyped_address_is_not_taken_for_another() {
        for name in ["192.168.1.300", "192.168.1", "192.168.001.010"] {
            assert!(of_name(name).is_some(), "{name}");
        }
        assert_eq!(["127.1", "4.example", "1234"].map(of_name), [None, None, None]);
    }

    #[test]
    fn a_missing_ipv6_route_does_not_hide_what_ipv4_met() {
        let of = |errno: Errno, address: &str| {
            progress(&of_call(&errno.into(), address.parse().unwrap(), Duration::ZERO))
        };
        for met in [Errno::CONNREFUSED, Errno::HOSTUNREACH, Errno::NETUNREACH, Errno::TIMEDOUT] {
            assert!(of(met, "10.0.0.1:1") > of(Errno::NETUNREACH, "[fd00::1]:1"), "{met}");
        }
    }
}
