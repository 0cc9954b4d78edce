//! The command lines.

use crate::support::*;

#[test]
fn a_bad_option_exits_2_with_the_reason() {
    for (launch, reason) in [
        (tttc(""), "tttc MACHINE PORT"),
        (tttc("0"), "1 to 65535"),
        (tttc("::1:4000"), "in brackets"),
        (tttc("localhost:1 -m 127.0.0.1"), "two machines"),
        (ttts("65536"), "too large: the limit is 65535"),
        (ttts("--think 4294967296"), "too large"),
        (ttts("--seed 18446744073709551616"), "too large"),
        (ttts("--bot --games 18446744073709551616"), "too large"),
        (ttts("--score 1-4294967296-0"), "too large"),
        (ttts("--think 2s"), "whole number"),
        (ttts("--bot --games 0"), "from 1 up"),
        (ttts("7x6"), "--board 7x6"),
        (ttts("--bind [::1]:4000"), "ttts --bind ::1 4000"),
        (ttts("--bind lo"), "ttts --bind 127.0.0.1"),
        (ttts("--level best"), "easy, medium, hard"),
        (ttts("--local --web"), "'--local' cannot be used with '--web'"),
        (ttts("--local --names Ann"), "two names"),
        (ttts("--resume --board 4"), "cannot be used with"),
        (ttts("--load game.sgf --moves 5"), "cannot be used with"),
        (ttts("--load no-such.sgf"), "no-such.sgf"),
        (ttts("--engine rapfi"), "--solo|--bot"),
        (tttc("4000 --engine rapfi"), "--bot"),
        (ttts("--solo --engine rapfi"), "five"),
        (ttts("--url game.example.org/#x"), "--url"),
        (ttts("--resume --saved"), "cannot be used with"),
        (tttc("attic:4000 -p 4001"), "two ports"),
        (ttts("--bord 4"), "--board"),
        (ttts("--board 21x3"), "3 to 20"),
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
fn the_short_help_fits_one_screen_and_the_long_one_has_the_rest() {
    for program in [ttts, tttc] {
        let [short, long] = ["-h", "--help"].map(|option| {
            let mut help = program(option).start();
            help.expect("--password").expect("Examples:").exits(0);
            help.out.text()
        });
        assert!(short.lines().count() < 24, "{short}");
        assert!(long.contains("--seed") && !short.contains("--seed"), "{long}");
        assert!(short.lines().chain(long.lines()).all(|line| line.len() < 80), "{long}");
    }
}
