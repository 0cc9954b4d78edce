//! Command lines as people type them.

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
fn an_option_of_the_other_program_is_called_that() {
    for (launch, words) in [
        (ttts("-m attic 4000"), "-m is an option of tttc"),
        (ttts("-mattic"), "-m is an option of tttc"),
        (ttts("--host attic"), "--host is an option of tttc"),
        (tttc("--resume"), "--resume is an option of ttts"),
        (tttc("4000 --board=15"), "--board is an option of ttts"),
    ] {
        launch.start().fails(2, words);
    }
}

#[test]
fn a_mistyped_option_gets_a_close_suggestion_or_none() {
    for (args, meant) in [
        ("--levle hard", Some("--level")),
        ("--bord 4", Some("--board")),
        ("--pass=sesame", Some("--password")),
        ("--pasword sesame", Some("--password")),
        ("--clock", None),
        ("--size 15", None),
        ("--\x1b[2J", None),
    ] {
        let said = ttts(args).start().exits(2);
        let mut options = said.split(['\'', ' ', '\n']).filter(|word| word.starts_with("--"));
        assert_eq!(options.nth(1), meant.or(Some("--help")), "{said}");
        assert!(said.starts_with("ttts: ") && !said.contains("sesame"), "{said}");
    }
}

#[test]
fn a_value_or_a_machine_may_be_spelt_like_an_option() {
    let host = ttts("--name solo --password help").host();
    tttc(&format!("{} --name web --password help", host.port)).start().expect("solo is X");
}

#[test]
fn an_option_that_has_no_effect_is_accepted() {
    let host = ttts("--level hard --names Ann,Bo").host();
    tttc(&format!("{} --think 5", host.port)).start().expect("Game 1");
    for args in ["--solo --password x", "--local --names Ann,Bo --name Cy", "--local --games 2"] {
        ttts(args).start().expect("Game 1");
    }
}

#[test]
fn with_discovery_off_nothing_is_found_or_waited_for() {
    tttc("--find").start().fails(1, "no games found");
    tttc("").tty().start().fails(2, "forbids looking");
    tttc("# finds it, on the same network").tty().start().fails(2, "forbids looking");
}

#[test]
fn bash_completes_values_and_file_names_only_where_one_is_taken() {
    let root = env!("CARGO_MANIFEST_DIR");
    for (program, option, start, offered) in [
        ("tttc", "-m", "Cargo.t", ""),
        ("tttc", "--host", "Cargo.t", ""),
        ("tttc", "--bot", "--ho", "--host"),
        ("tttc", "--marks", "Cargo.t", ""),
        ("tttc", "--password", "Cargo.t", "Cargo.t"),
        ("ttts", "--password", "Cargo.t", "Cargo.t"),
        ("ttts", "--load", "Cargo.t", "Cargo.toml"),
        ("tttc", "--engine", "Cargo.t", "Cargo.toml"),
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
