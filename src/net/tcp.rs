//! How the kernel notices a dead network for us.
//!
//! There is no heartbeat in the protocol. Keepalive probes are answered by the other kernel, so a
//! player who pressed Ctrl-Z is waited for, and an idle game never wakes the loop.

use std::io;
use std::time::Duration;

use nix::sys::socket::getsockopt;
use nix::{getsockopt_impl, libc, sockopt_impl};
use socket2::{Socket, TcpKeepalive};

const PROBE_INTERVAL: Duration = Duration::from_secs(1);
/// A connection whose probes or data go unanswered for this long is given up. A move sent just
/// before then starts the time again. Giving up early costs little, since the guest calls again,
/// and TCP's own retransmissions come at doubling intervals, which would sleep through the
/// network's return.
const USER_TIMEOUT: Duration = Duration::from_secs(4);
/// By this time at least one probe has gone unanswered.
const SILENCE: Duration = Duration::from_millis(2500);

/// `struct tcp_info` as 32-bit words, up to `tcpi_last_ack_recv`. The kernel cuts it to fit.
type TcpInfoWords = [u32; 15];
sockopt_impl!(TcpInfo, GetOnly, libc::IPPROTO_TCP, libc::TCP_INFO, TcpInfoWords);

/// Sets a new connection up for small messages, and for noticing silence.
pub fn tune(socket: &Socket) -> io::Result<()> {
    let probes = TcpKeepalive::new().with_time(PROBE_INTERVAL).with_interval(PROBE_INTERVAL);
    socket.set_tcp_keepalive(&probes)?;
    socket.set_tcp_user_timeout(Some(USER_TIMEOUT))?;
    socket.set_tcp_nodelay(true)
}

/// Whether the other machine has acknowledged nothing lately. A reset does not erase the answer.
pub fn was_silent(socket: &Socket) -> bool {
    getsockopt(socket, TcpInfo)
        .is_ok_and(|[.., since_last_ack]| Duration::from_millis(since_last_ack.into()) >= SILENCE)
}
