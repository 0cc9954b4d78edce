//! Tells from the system's errors what is really in the way of a call.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use rustix::io::Errno;

use crate::net::address;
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

/// Why a call to `address` failed, `elapsed` after it was made.
pub fn of_call(error: &io::Error, address: SocketAddr, elapsed: Duration) -> ConnectError {
    let lacks_family = error.kind() == ErrorKind::AddrNotAvailable
        || Errno::from_io_error(error) == Some(Errno::AFNOSUPPORT);
    match error.kind() {
        ErrorKind::ConnectionRefused if address::is_own(address.ip()) => ConnectError::RefusedHere,
        ErrorKind::ConnectionRefused => ConnectError::Refused,
        ErrorKind::ConnectionReset => ConnectError::HungUp,
        ErrorKind::HostUnreachable | ErrorKind::NetworkUnreachable | ErrorKind::TimedOut
            if address::is_foreign(address.ip()) =>
        {
            ConnectError::OtherNetwork
        }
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
