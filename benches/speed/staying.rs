//! How soon a guest is back after an outage, and what a staying host keeps of its guests.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::support::{Program, TTTC, TTTS, report, status};

/// Five matches for each length of outage, cut at different points of the guest's rhythm.
pub fn outages(private: bool) {
    if !private || !nft("list ruleset") {
        return println!(
            "Outages need a private network namespace and nft, so they are not measured."
        );
    }
    let times = thread::scope(|scope| {
        let trials = [20, 120].map(|seconds| {
            [0, 1, 2, 3, 4]
                .map(|trial| scope.spawn(move || outage(seconds * 1000 + trial * 110, trial)))
        });
        trials.map(|trials| trials.map(|trial| trial.join().expect("the match goes on")))
    });
    for (seconds, times) in [20, 120].into_iter().zip(times) {
        let worst = times.into_iter().max().unwrap_or_default();
        let figure = format!("{} ms at worst, of 5", worst.as_millis());
        let met = worst <= Duration::from_secs(3);
        report(&format!("Back in play after a {seconds} s outage (3 s)"), &figure, Some(met));
    }
}

/// From the link's return until the host shows a move that the guest made while it was down.
fn outage(millis: u64, trial: u64) -> Duration {
    let (mut host, port) = Program::host("--stay --first you");
    let mut guest = Program::start(TTTC, &format!("127.0.0.1:{port}"));
    guest.until("Your move");
    let table = format!("table inet cut{port}");
    let rules = format!("tcp dport {port} drop; tcp sport {port} drop;");
    assert!(nft(&format!(
        "{table} {{ chain incoming {{ type filter hook input priority 0; {rules} }}; }}"
    )));
    let (start, move_after) = (Instant::now(), Duration::from_millis(trial * 500));
    thread::sleep(move_after);
    guest.send("5\n");
    thread::sleep(Duration::from_millis(millis).saturating_sub(start.elapsed()));
    let back = Instant::now();
    assert!(nft(&format!("delete {table}")));
    host.until("X plays 5");
    back.elapsed()
}

fn nft(command: &str) -> bool {
    let script = "PATH=$PATH:/usr/sbin:/sbin; nft \"$1\" >/dev/null";
    Command::new("sh")
        .args(["-c", script, "sh", command])
        .status()
        .is_ok_and(|status| status.success())
}

/// Each guest moves and chats, is cut off, comes back by name, concedes, and says goodbye.
pub fn guests() {
    let mut host = Command::new(TTTS)
        .args(["--bind", "127.0.0.1", "--stay", "--bot", "--level", "easy", "--first", "you"])
        .env("TTT_NO_LAN", "1")
        .stdout(Stdio::piped())
        .spawn()
        .expect("it starts");
    let mut output = BufReader::new(host.stdout.take().expect("it is piped"));
    let join =
        (&mut output).lines().map_while(Result::ok).find(|line| line.starts_with("Join with"));
    let port = join.and_then(|line| line.rsplit(' ').next()?.parse().ok()).expect("it listens");
    thread::spawn(move || io::copy(&mut output, &mut io::sink()));

    let [early, late] = [0..1_000, 1_000..10_000].map(|guests| {
        for number in guests {
            visit(port, number).expect("the guest is served");
        }
        thread::sleep(Duration::from_millis(200));
        let descriptors = fs::read_dir(format!("/proc/{}/fd", host.id())).expect("it runs").count();
        // The rest of the resident memory is code, which is mapped in as it is first run.
        (status(host.id(), "RssAnon"), descriptors)
    });
    let figure = format!(
        "{} kB of data and {} descriptors, then {} and {}",
        early.0, early.1, late.0, late.1
    );
    // Two thinking threads that happen to overlap cost a few pages, once. The smallest allocation
    // leaked for each guest would add 288 kB.
    let is_same = late.0 - early.0 < 100.0 && early.1 == late.1;
    report("After 1,000 and 10,000 guests (the same)", &figure, Some(is_same));
    host.kill().and_then(|()| host.wait()).expect("it ends");
}

fn visit(port: u16, number: u32) -> io::Result<()> {
    let hello = format!("\0\x10\x01TTT!\x01\x02\0\x05{number:05}\0\0");
    for (frames, last_reply) in [(&b"\0\x05\x08\0\x02hi\0\x03\x03\x01\x01"[..], 0x03), (b"", 0x09)]
    {
        let mut stream = TcpStream::connect(("127.0.0.1", port))?;
        stream.write_all(&[hello.as_bytes(), frames].concat())?;
        loop {
            let mut length = [0; 2];
            stream.read_exact(&mut length)?;
            let mut frame = vec![0; u16::from_be_bytes(length).into()];
            stream.read_exact(&mut frame)?;
            if frame[0] == last_reply {
                break;
            }
        }
        if frames.is_empty() {
            stream.write_all(b"\0\x01\x04\0\x02\x07\0")?;
        }
        stream.shutdown(Shutdown::Write)?;
        stream.read_to_end(&mut Vec::new())?;
    }
    Ok(())
}
