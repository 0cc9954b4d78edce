//! The port as a browser meets it, and the link as a phone does. `tests/browser` drives the page.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::{env, fs};

use crate::support::*;

fn call(host: &Program, request: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(("127.0.0.1", host.port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(request).unwrap();
    stream
}

fn fetch(host: &Program, request: &str) -> String {
    let mut response = String::new();
    call(host, request.as_bytes()).read_to_string(&mut response).unwrap();
    response
}

const FRONT_PAGE: &str = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n";

#[test]
fn without_web_a_browser_is_told_how_to_join_and_nothing_else() {
    let host = ttts("--bind 127.0.0.1 --name Secret").host();
    let response = fetch(&host, FRONT_PAGE);
    assert!(response.contains("text/plain") && response.contains("tttc"), "{response}");
    assert!(!response.contains("Secret") && !host.out.text().contains("browser"));
}

/// A browser may try HTTPS first, and falls back to HTTP only once that has failed.
#[test]
fn a_tls_handshake_is_dropped_at_its_first_bytes() {
    let host = ttts("--bind 127.0.0.1 --web").env("RUST_LOG", "info").host();
    let _browser = call(&host, b"\x16\x03\x01");
    host.expect_logged("dropping 127.0.0.1");
    assert!(fetch(&host, FRONT_PAGE).starts_with("HTTP/1.1 200 "));
}

#[test]
fn loading_the_page_takes_no_seat_and_other_sites_cannot() {
    let mut host = ttts("--bind 127.0.0.1 --web").host();
    host.expect(&format!("Or in a browser: http://127.0.0.1:{}/\nWaiting", host.port));
    let page = fetch(&host, FRONT_PAGE);
    assert!(page.contains("Content-Security-Policy: default-src 'self'") && page.contains("<html"));
    for headers in [
        "Host: localhost\r\nOrigin: http://other.example",
        "Host: other.example\r\nOrigin: http://other.example",
    ] {
        let response = fetch(&host, &format!("POST /join HTTP/1.1\r\n{headers}\r\n\r\n"));
        assert!(response.starts_with("HTTP/1.1 403 "), "{response}");
    }
    tttc(&host.port.to_string()).start().expect("Game 1");
}

#[test]
fn a_public_address_replaces_the_link_and_its_name_is_answered() {
    let mut host = ttts("--bind 127.0.0.1 --url https://game.example.org").host();
    host.expect("Or in a browser: https://game.example.org/#");
    for (name, status) in [("game.example.org", 200), ("other.example.org", 403)] {
        let response = fetch(&host, &FRONT_PAGE.replace("localhost", name));
        assert!(response.starts_with(&format!("HTTP/1.1 {status} ")), "{response}");
    }
}

#[test]
fn a_game_goes_on_beside_more_unfinished_requests_than_the_limit() {
    let (mut host, mut guest) = ttts("--bind 127.0.0.1 --web").pair();
    let _slow: Vec<TcpStream> = (0..200).map(|_| call(&host, b"GET /")).collect();
    play(&mut host, &mut guest, "5 1");
    assert!(fetch(&host, FRONT_PAGE).starts_with("HTTP/1.1 200 "));
}

#[test]
#[ignore = "needs zbarimg"]
fn a_real_decoder_reads_the_code_on_an_80x24_terminal() {
    for (address, no_color, screen) in
        [("127.100.100.100", "", ""), ("127.0.0.1", "1", ""), ("127.0.0.1", "", "--tui")]
    {
        let launch = ttts(&format!("--web --bind {address} --password word {screen}"));
        let resized = launch.under(&["sh", "-c", "stty rows 24; exec \"$@\"", "sh"]);
        let host = resized.env("NO_COLOR", no_color).tty().host();
        let terminal = eventually("the host waits", || {
            let mut terminal = vt100::Parser::new(24.try_into().ok()?, 80.try_into().ok()?, 0);
            terminal.process(&host.out.raw());
            let text = terminal.screen().contents();
            (text.contains("Waiting for a player") && text.contains("Hosting on "))
                .then_some(terminal)
        });

        let file = env::temp_dir().join(format!("ttt-qr-{}.pbm", host.port));
        fs::write(&file, photograph(terminal.screen())).unwrap();
        let decoded = Command::new("zbarimg").args(["--quiet", "--raw"]).arg(&file).output();
        fs::remove_file(file).unwrap();
        let link = String::from_utf8(decoded.unwrap().stdout).unwrap();
        assert!(link.starts_with(&format!("http://{address}:{}/#", host.port)), "{link}");
        assert!(terminal.screen().contents().contains(link.trim_end()), "{link}");
    }
}

/// The blocks of a light-on-dark terminal as a bitmap, in which 1 is black.
fn photograph(screen: &vt100::Screen) -> String {
    const SCALE: u16 = 4;
    let mut bitmap = format!("P1 {} {}\n", 80 * SCALE, 48 * SCALE);
    for y in 0..48 * SCALE {
        for x in 0..80 * SCALE {
            let cell = screen.cell(y / SCALE / 2, x / SCALE).unwrap();
            let half = if (y / SCALE).is_multiple_of(2) { "▀" } else { "▄" };
            let black = if ["█", half].contains(&cell.contents()) {
                cell.fgcolor() == vt100::Color::Idx(16)
            } else {
                cell.bgcolor() != vt100::Color::Idx(231)
            };
            bitmap.push(if black { '1' } else { '0' });
        }
        bitmap.push('\n');
    }
    bitmap
}
