//! Learns from the kernel, with no polling, that this machine's addresses may have changed.

use std::io;
use std::mem;
use std::os::fd::{AsRawFd, OwnedFd};

use log::info;
use mio::event::Event;
use mio::unix::SourceFd;
use mio::{Interest, Registry};
use rustix::io::Errno;
use rustix::net::netlink::SocketAddrNetlink;
use rustix::net::{AddressFamily, SocketFlags, SocketType, bind, socket_with};

use crate::sys::token_of;

// Multicast groups of rtnetlink(7).
const RTMGRP_LINK: u32 = 0x1;
const RTMGRP_IPV4_IFADDR: u32 = 0x10;
const RTMGRP_IPV4_ROUTE: u32 = 0x40;
const RTMGRP_IPV6_IFADDR: u32 = 0x100;

/// A netlink socket on the poll. Its messages are not parsed: [`super::all`] gives the new state.
pub struct AddressWatch {
    socket: OwnedFd,
    readable: bool,
}

impl AddressWatch {
    /// Returns `None` where netlink is forbidden, as in some sandboxes. Changes then go unnoticed.
    pub fn open(registry: &Registry) -> Option<Self> {
        let socket = subscribe(registry).inspect_err(|error| info!("no netlink: {error}")).ok()?;
        Some(Self { socket, readable: false })
    }

    pub fn mark(&mut self, event: &Event) {
        self.readable |= event.token() == token_of(&self.socket);
    }

    /// Whether an interface, an address or a route has changed since the last call.
    pub fn poll_change(&mut self) -> bool {
        let changed = mem::take(&mut self.readable);
        if changed {
            // Each read discards one message. `NOBUFS` only reports that some were lost.
            while let Ok(_) | Err(Errno::NOBUFS) = rustix::io::read(&self.socket, &mut [0; 1]) {}
        }
        changed
    }
}

fn subscribe(registry: &Registry) -> io::Result<OwnedFd> {
    let flags = SocketFlags::NONBLOCK | SocketFlags::CLOEXEC;
    let socket = socket_with(AddressFamily::NETLINK, SocketType::RAW, flags, None)?;
    let groups = RTMGRP_LINK | RTMGRP_IPV4_IFADDR | RTMGRP_IPV4_ROUTE | RTMGRP_IPV6_IFADDR;
    bind(&socket, &SocketAddrNetlink::new(0, groups))?;
    registry.register(&mut SourceFd(&socket.as_raw_fd()), token_of(&socket), Interest::READABLE)?;
    Ok(socket)
}
