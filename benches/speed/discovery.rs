//! How soon a game is listed, and whether the network's mDNS traffic wakes a seated host.
//!
//! These alone leave discovery on, so they run only in the benchmark's own network namespace.

use std::net::{Ipv4Addr, UdpSocket};
use std::thread;
use std::time::{Duration, Instant};

use socket2::SockRef;

use crate::support::{Program, TTTC, TTTS, median, report};

const QUERY: &[u8] = b"\0\0\0\0\0\x01\0\0\0\0\0\0\x04_ttt\x04_tcp\x05local\0\0\x0c\0\x01";
const QUERIES: usize = 200;

pub fn measure(private: bool) {
    if !private {
        println!("Discovery is not measured: its multicast would reach a real network.");
        return;
    }
    let start = |program: &str| Program::start("env", &format!("TTT_NO_LAN= {program}"));
    let mut host = start(TTTS);
    host.until("Waiting for a player");

    let samples = [(); 21].map(|()| {
        // Slower than the host's limit on answers, as people are.
        thread::sleep(Duration::from_millis(250));
        let began = Instant::now();
        start(TTTC).until("Join which game?");
        began.elapsed().as_secs_f64() * 1e3
    });
    let (usual, worst) = (median(&samples), samples.into_iter().fold(0.0, f64::max));
    let figure = format!("{usual:.0} ms, at worst {worst:.0} ms");
    report("Start of tttc to a listed game (100 ms)", &figure, Some(usual <= 100.0));

    let open = wake_ups_under_queries(&host);
    let mut guest = start(TTTC);
    guest.until("Join which game?");
    guest.send("\n");
    host.until("Your move");
    let seated = wake_ups_under_queries(&host);
    let figure = format!("{seated} for {QUERIES} queries; {open} while the seat was open");
    report("Wake-ups of a seated host by mDNS (none)", &figure, Some(seated == 0.0 && open > 0.0));
}

fn wake_ups_under_queries(host: &Program) -> f64 {
    let count = || {
        thread::sleep(Duration::from_millis(200));
        host.status("voluntary_ctxt_switches")
    };
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).expect("a port is free");
    SockRef::from(&socket).set_multicast_if_v4(&Ipv4Addr::LOCALHOST).expect("loopback is up");
    let before = count();
    for _ in 0..QUERIES {
        socket.send_to(QUERY, "224.0.0.251:5353").expect("it is sent");
        thread::sleep(Duration::from_millis(5));
    }
    count() - before
}
