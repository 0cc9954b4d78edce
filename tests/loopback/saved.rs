//! Matches on disk: saving, listing and resuming.

use std::fs;

use rustix::process::Signal;

use crate::support::*;

fn resume(account: &Account, args: &str) -> Launch {
    ttts("--resume").args(args).account(account)
}

fn listed(account: &Account) -> String {
    let mut list = ttts("--saved").account(account).start();
    list.exits(0);
    list.out.text()
}

/// Waits until a saved match holds `text`.
fn await_on_disk(account: &Account, text: &str) {
    eventually("it is saved", || {
        let mut files = fs::read_dir(account.state_folder().join("matches")).ok()?.flatten();
        files.find(|file| {
            file.path().extension().is_some_and(|extension| extension == "json")
                && fs::read_to_string(file.path()).is_ok_and(|saved| saved.contains(text))
        })
    });
}

fn kill(program: &mut Program) {
    program.signal(Signal::KILL);
    program.exits(137);
}

#[test]
fn a_kill_at_any_instant_leaves_a_game_that_resumes_at_one_of_its_moves() {
    // A line of 20 is never made by filling rows in turn, so the game goes on.
    let squares: Vec<String> =
        (0..120).map(|at| format!("{}{}", char::from(b'a' + at % 20), at / 20 + 1)).collect();
    let mut rng = fastrand::Rng::with_seed(21);
    for _ in 0..20 {
        let mut both = ttts("--local --board 20x20:20").start();
        both.line("a1");
        await_on_disk(&both.account, "a1");
        both.line(&squares[1..].join("\n"))
            .expect(&format!("plays {}\n", squares[rng.usize(1..120)]));
        kill(&mut both);
        let moves = resume(&both.account, "").start().line("moves").expect("Moves: ").until("\n");
        assert!(squares.join(" ").starts_with(&moves), "{moves}");
    }
}

#[test]
fn either_end_resumes_with_its_score_and_the_seat_is_held_for_the_other() {
    for guest_resumes in [false, true] {
        let mut host = ttts("--score 2-1-0").host();
        let mut guest = tttc(&host.port.to_string()).start();
        play(&mut host, &mut guest, "5 1");
        for end in [&host, &guest] {
            await_on_disk(&end.account, "5 1");
        }
        kill(&mut host);
        guest.expect("has left").expect("Continue with: ttts --resume ").exits(0);

        let [hosting, joining] = if guest_resumes { [&guest, &host] } else { [&host, &guest] };
        let mut new_host = resume(&hosting.account, "").host();
        let call = || tttc(&new_host.port.to_string());
        call().start().fails(1, "game in progress");
        let mut new_guest = call().account(&joining.account).start();
        let [x, o] = if guest_resumes {
            [&mut new_guest, &mut new_host]
        } else {
            [&mut new_host, &mut new_guest]
        };
        x.expect("Rejoined").expect("Game 4: you are X").expect("Score: you 2, pat 1, ties 0");
        play(x, o, "9 2");
    }
}

#[test]
fn a_resumed_host_keeps_its_port_and_a_guest_that_is_still_calling_comes_back() {
    // An address of its own keeps other tests from being given the port meanwhile.
    let mut host = ttts("--stay --bind 127.0.0.12 --password pw").host();
    let mut guest = tttc(&format!("127.0.0.12:{} --password pw", host.port)).start();
    play(&mut host, &mut guest, "5");
    await_on_disk(&host.account, "\"5\"");
    guest.signal(Signal::STOP);
    kill(&mut host);
    resume(&host.account, "").start().fails(2, "password");
    let mut again = resume(&host.account, "--password pw").host();
    assert_eq!(again.port, host.port);
    guest.signal(Signal::CONT);
    guest.expect("Rejoined").line("1");
    again.expect("Rejoined").expect("O plays 1");
}

#[test]
fn trying_a_network_match_at_one_keyboard_leaves_it_as_it_was() {
    let (mut host, mut guest) = ttts("").pair();
    play(&mut host, &mut guest, "5");
    let id = guest.send("q\ny\n").expect("--resume ").until("\n");
    host.exits(0);
    resume(&host.account, "--local").start().send("1\nq\ny\n").expect("O plays 1").exits(0);
    let again = resume(&host.account, &id).host();
    let call = || tttc(&again.port.to_string());
    call().start().fails(1, "game in progress");
    call().account(&guest.account).start().expect("| 1 | 2 | 3 |").expect(MY_MOVE);
}

#[test]
fn a_solo_match_keeps_its_last_level_and_goes_on_at_the_next_game() {
    let mut solo = ttts("--solo --level easy").start();
    solo.send("level hard\nc\nn\n").exits(0);
    assert!(!solo.out.text().contains("Continue with"));
    assert!(listed(&solo.account).contains("score 0-1-0  between games"));
    let mut again = resume(&solo.account, "").start();
    again.expect("level is hard").expect("Game 2: you are X").expect("Score: you 0, Computer 1");
    resume(&solo.account, "").start().fails(2, "in use");
}

#[test]
fn only_a_persons_match_with_a_move_or_a_point_is_saved() {
    for args in ["--local", "--local --position X../.../...", "--local --moves 1,4,2,5,3"] {
        let mut both = ttts(args).start();
        both.input = None;
        both.exits(0);
        assert!(!both.out.text().contains("Continue with"));
        assert_eq!(listed(&both.account), "");
    }
    let (mut bot, mut guest) = ttts("--bot").pair();
    guest.send("q\ny\n").expect("Continue with").exits(0);
    bot.exits(0);
    assert!(!bot.out.text().contains("Continue with"));
    assert_eq!(listed(&bot.account), "");
}

#[test]
fn a_match_that_cannot_be_saved_is_told_once_and_played_to_the_end() {
    let blocked = Account::default();
    fs::write(blocked.home().join(".local"), "a file, where a folder should be").unwrap();
    let full_disk = ["sh", "-c", "ulimit -f 0; exec \"$@\"", "sh"];
    for launch in [ttts("").account(&blocked), ttts("").under(&full_disk)] {
        let (mut host, mut guest) = launch.pair();
        host.send("1\n2\n3\n");
        guest.send("4\n5\ny\n");
        host.expect("You win!").signal(Signal::TERM);
        host.exits(143);
        let said = host.out.text();
        assert_eq!((said.matches("not saved").count(), said.contains("Continue with")), (1, false));
    }
}

#[test]
fn a_fresh_start_at_a_terminal_mentions_the_unfinished_match_until_it_is_forgotten() {
    let mut both = ttts("--local").start();
    let id = both.send("5\nq\ny\n").expect("Continue with: ttts --resume ").until("\n");
    both.exits(0);
    let start = || ttts("--local").account(&both.account).tty().start().until("Game 1");
    assert!(start().contains(&format!("ttts --resume {id}")));
    ttts("--forget").arg(&id).account(&both.account).start().exits(0);
    assert!(!start().contains("--resume"));
    resume(&both.account, &id).start().fails(2, "no saved match");
}

#[test]
fn a_held_match_that_the_host_drops_stays_saved_and_is_free_to_resume() {
    let (mut host, mut guest) = ttts("--stay").tty().pair();
    play(&mut host, &mut guest, "5");
    kill(&mut guest);
    let id = host.expect("Type open").line("new").expect("ttts --resume ").until("\n");
    tttc(&host.port.to_string()).start().expect("Game 1").expect("| 4 | 5 | 6 |");
    eventually("the match is let go", || {
        let mut again = resume(&host.account, &format!("{id} --local")).start();
        again.input = None;
        (again.ends().0 == Some(0)).then(|| _ = again.expect("| 4 | X | 6 |"))
    });
}
