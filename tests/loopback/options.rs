//! The command lines.

use crate::support::*;

#[test]
fn a_bad_option_exits_2_with_the_reason() {
    for (launch, reason) in [
        (tttc(""), "tttc MACHINE PORT"),
        (tttc("0"), "1 to 65535"),
        (tttc("::1:4000"), "in brackets"),
        (tttc("localhost:1 -m 127.0.0.1"), "two machines"),
        (ttts("65536"), "65535"),
        (ttts("--bord 4"), "--board"),
        (ttts("--board 20x3"), "3 to 19"),
        (ttts("--board 4x4:5"), "the longer side"),
        (ttts("--bind attic"), "addresses"),
        (ttts("--marks xx"), "must differ"),
        (ttts("--name").arg(&"é".repeat(33)), "32 characters"),
        (ttts("--name").arg("a\nb"), "control characters"),
        (ttts("--password").arg(""), "password is empty"),
        (ttts("--password --solo"), "--password"),
        (ttts("--games 2"), "--bot"),
        (ttts("--solo 4000"), "--solo"),
        (ttts("--position XXX/OO./..."), "X has already won"),
        (ttts("--position XOX/XOO/OXX"), "already a tie"),
        (ttts("--position XX./.../..."), "impossible counts"),
        (ttts("--position XXX/OOO/..."), "impossible: both sides"),
        (ttts("--position X../.../... --board 4"), "not 4 columns by 4 rows"),
    ] {
        let mut program = launch.start();
        program.fails(2, reason);
        assert_eq!(program.out.text(), "");
    }
}

#[test]
fn a_password_is_shown_neither_when_it_is_too_long_nor_in_the_help() {
    let word = "sesame".repeat(11);
    let said = ttts("--password").arg(&word).start().exits(2);
    assert!(said.contains("64 characters") && !said.contains("sesame"), "{said}");
    let mut help = ttts("--help").env("TTT_PASSWORD", "sesame").start();
    help.expect("TTT_PASSWORD").exits(0);
    assert!(!help.out.text().contains("sesame"));
}

#[test]
fn the_help_fits_on_two_screens_and_ends_with_examples() {
    for mut program in [ttts("--help").start(), tttc("-h").start()] {
        program.expect("Play over the network:").expect("Let the computer play:");
        program.expect("Examples:").exits(0);
        let help = program.out.text();
        assert!(help.lines().count() < 48 && help.lines().all(|line| line.len() < 80), "{help}");
    }
}
