//! Command lines as people type them.

use rustix::process::Signal;

use crate::support::*;

#[test]
fn every_usual_form_joins() {
    for form in [
        "127.0.0.1|PORT",
        "PORT|localhost",
        "-m|127.0.0.1:PORT",
        "-m|[::1]:PORT|PORT",
        "--host|localhost|--port|PORT",
        "--machine=::1|--port=PORT",
        "-p|PORT",
        "-pPORT",
        "http://127.0.0.1:PORT/#key",
        " 127.0.0.1 | PORT ",
        "-m| [::1] |-p| PORT ",
        "127.0.0.1 PORT",
        "tttc|-m|127.0.0.1|PORT",
        "-m|127.1|PORT",
        "-m|127.0.0.1|PORT|#|Wi-Fi,|wlan0",
    ] {
        let host = ttts("-p").arg(" 0 ").host();
        let words = form.replace("PORT", &host.port.to_string());
        words.split('|').fold(tttc(""), Launch::arg).start().expect("Game 1");
    }
}

#[test]
fn a_refusal_shows_the_form_that_was_probably_meant() {
    for (launch, meant) in [
        (ttts("solo"), "Try: ttts --solo\n"),
        (ttts("-solo"), "Try: ttts --solo\n"),
        (ttts("—Solo"), "Try: ttts --solo\n"),
        (ttts("-port 5000"), "Try: ttts --port 5000\n"),
        (ttts("board=15"), "Try: ttts --board 15\n"),
        (ttts("password sesame"), "Try: ttts --password ...\n"),
        (ttts("help"), "Try: ttts --help\n"),
        (ttts("-v"), "Try: ttts --version\n"),
        (ttts("-b 15"), "--board"),
        (ttts("-4000"), "Try: ttts 4000\n"),
        (ttts("hard"), "Try: ttts --solo --level hard\n"),
        (ttts("7x6"), "Try: ttts --board 7x6\n"),
        (ttts("15x"), "ttts --board 7x6"),
        (ttts("X../.O./..."), "Try: ttts --position X../.O./...\n"),
        (ttts("attic 4000"), "Try: tttc attic 4000\n"),
        (ttts("127.0.0.1:4000"), "Try: ttts --bind 127.0.0.1 4000,"),
        (ttts("--bind [::1]:4000"), "ttts --bind ::1 4000"),
        (ttts("--port five"), "ttts --port 4000"),
        (ttts("--think 2s"), "such as 500"),
        (ttts("--solo --stay"), "Try: ttts --solo, or to host: ttts --stay\n"),
        (ttts("--solo 15"), "ttts --solo --board 15\n"),
        (ttts("--local 4000"), "two people at one keyboard"),
        (ttts("--local -p 4000"), "ttts --bind 127.0.0.1 4000\n"),
        (ttts("--local --bind ::1"), "ttts --bind ::1\n"),
        (ttts("--local --web"), "ttts --web\n"),
        (ttts("--solo --local"), "Try either: ttts --solo, or: ttts --local\n"),
        (ttts("--games 2"), "Try: ttts --bot --games N\n"),
        (ttts("--levle hard"), "Try: ttts --level\n"),
        (ttts("--size 15"), "Try: ttts --board 15\n"),
        (ttts("--zzz"), "Try: ttts --help\n"),
        (ttts("host"), "Try: ttts\n"),
        (ttts("cpu"), "Try: ttts --solo\n"),
        (ttts("--name Ann Lee"), "Try: ttts --name 'Ann Lee'\n"),
        (ttts("--board 7 x 6"), "Try: ttts --board 7x6\n"),
        (ttts("4000 4001"), "Try: ttts PORT\n"),
        (ttts("-mattic"), "Try: tttc -m "),
        (tttc("--list"), "Try: tttc --find\n"),
        (tttc("server"), "tttc server PORT"),
        (ttts("-m attic 4000"), "Try: tttc -m attic 4000\n"),
        (ttts("--password 1234 --host attic"), "Try: tttc --host attic ("),
        (ttts("--find"), "Try: tttc --find\n"),
        (tttc("--solo"), "Try: ttts --solo\n"),
        (tttc("solo"), "Try: ttts --solo "),
        (tttc("4000 --board=15"), "Try: ttts --board 15\n"),
        (tttc("find"), "Try: tttc --find "),
        (tttc("attic"), "tttc attic PORT"),
        (tttc("-m 4000"), "tttc 4000"),
        (tttc("-p 0"), "1 to 65535"),
        (tttc("attic cellar porch"), "Try: tttc MACHINE PORT\n"),
        (tttc("join attic 4000"), "Try: tttc attic 4000\n"),
        (tttc("attic, port 4000"), "Try: tttc attic 4000\n"),
        (tttc("attic 4000 sesame"), "Try: tttc attic 4000, with any password after --password\n"),
        (tttc("attic 4000 --name Ann Lee"), "Try: tttc --name 'Ann Lee'\n"),
        (tttc("-h attic -p 4000"), "Try: tttc -m attic 4000\n"),
        (ttts("--local --names Ann Bo"), "Try: ttts --names Ann,Bo\n"),
        (ttts("--moves 1, b2"), "Try: ttts --moves 1,b2\n"),
        (ttts("--hard"), "Try: ttts --level hard\n"),
        (ttts("0.0.0.0:4000"), "Try: ttts --bind 0.0.0.0 4000\n"),
        (ttts("--bind lo"), "ttts --bind 127.0.0.1\n"),
        (ttts("--level best"), "easy, medium, hard]\n"),
        (tttc("attic:4000 -p 4001"), "two ports"),
    ] {
        let mut program = launch.start();
        let said = program.exits(2);
        assert!(said.contains(meant) && !said.contains("-- -"), "no {meant:?} in {said:?}");
        assert!(said.starts_with("ttts: ") || said.starts_with("tttc: "), "{said}");
        assert_eq!(program.out.text(), "");
    }
}

#[test]
fn a_refusal_does_not_repeat_a_password() {
    for args in ["--pasword sesame", "--pass=sesame", "-password sesame", "--password open sesame"]
    {
        let said = ttts(args).start().exits(2);
        assert!(said.contains("ttts --password") && !said.contains("sesame"), "{said}");
    }
}

#[test]
fn a_value_or_a_machine_may_be_spelt_like_an_option() {
    let host = ttts("--name solo --password help").host();
    tttc(&format!("{} --name web --password help", host.port)).start().expect("solo is X");
}

#[test]
fn an_option_that_does_nothing_is_pointed_out_and_the_game_goes_on() {
    let mut host = ttts("--level hard").start();
    host.expect("--level does nothing without --solo or --bot").await_join_line();
    let mut guest = tttc(&format!("{} --think 5", host.port)).start();
    guest.expect("--think does nothing without --bot").expect("Game 1");
    for (args, note) in [
        ("--solo --password x", "--password does nothing"),
        ("--solo --names Ann,Bo", "--names does nothing without --local"),
        ("--local --names Ann,Bo --name Cy", "--name does nothing with --names"),
        ("--local --games 2", "--games does nothing without --bot"),
        ("--local --think 1000", "--think does nothing"),
    ] {
        ttts(args).start().expect(note).expect("Game 1");
    }
    ttts("--names Ann,Bo").start().expect("--names does nothing").await_join_line();
    for useful in ["--solo --level hard --seed 1", "--local --first coin --seed 1"] {
        let mut host = ttts(useful).env("TTT_PASSWORD", "x").start();
        assert!(!host.until("Game 1").contains("does nothing"));
    }
}

#[test]
fn with_discovery_off_nothing_is_found_or_waited_for() {
    tttc("--find").start().fails(1, "no games found");
    tttc("").tty().start().fails(2, "forbids looking");
    tttc("# finds it, on the same network").tty().start().fails(2, "forbids looking");
}

#[test]
fn a_missing_password_is_told_from_a_wrong_one() {
    let host = ttts("--password sesame").host();
    let said = |args: &str| tttc(&host.port.to_string()).args(args).start().exits(1);
    assert!(said("").contains("wrong password: this game needs one, and none was given"));
    assert!(said("--password Sesame").contains("wrong password. Check it"));
}

#[test]
fn a_guest_who_finds_the_seat_held_is_told_how_to_come_back() {
    let mut host = ttts("--stay").host();
    let port = host.port.to_string();
    let guest = |name: &str| tttc(&port).args("--name").arg(name).start();
    guest("Bo").expect("Game 1").signal(Signal::KILL);
    host.expect("Game 1").expect("Waiting for a player to join");
    let said = guest("bo").exits(1);
    assert!(said.contains("game in progress") && said.contains("the same --name"), "{said}");
    guest("Bo").expect("Rejoined");
}

#[test]
fn bash_completes_values_and_never_file_names() {
    let root = env!("CARGO_MANIFEST_DIR");
    for (program, option, start, offered) in [
        ("tttc", "-m", "Cargo.t", ""),
        ("tttc", "--host", "Cargo.t", ""),
        ("tttc", "--bot", "--ho", "--host"),
        ("tttc", "--marks", "Cargo.t", ""),
        ("tttc", "--password", "Cargo.t", "Cargo.t"),
        ("ttts", "--password", "Cargo.t", "Cargo.t"),
        ("ttts", "--marks", "b", "big"),
        ("ttts", "--level", "h", "hard"),
        ("ttts", "--solo", "--bo", "--board --bot"),
    ] {
        let command = format!(
            "cd \"$0\"; . dist/completions/{program}.bash; \
             COMP_WORDS=({program} {option} {start}); COMP_CWORD=2; \
             _{program} {program} {start} {option}; echo \"<${{COMPREPLY[*]}}>\"; \
             complete -p {program}"
        );
        let mut bash = Launch::new("bash", "-c").arg(&command).arg(root).start();
        bash.exits(0);
        let said = bash.out.text();
        assert!(said.contains(&format!("<{offered}>")) && !said.contains("default"), "{said}");
    }
}
