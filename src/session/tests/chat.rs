//! Chat arrives once or is reported lost, and the limits on the other end's text and guesses.

use super::super::chat::Admission;
use super::*;

fn say(text: &str) -> Command {
    Command::Say(text.into())
}

#[test]
fn chat_is_limited_in_characters_and_not_in_bytes() {
    let mut pair = Pair::new(host(EMPTY));
    let [told, _] = pair.host_does(say(&"世".repeat(241)));
    assert_eq!(told, [Event::Refused(CommandError::ChatTooLong)]);
    pair.guest.handle_received(Received::Message(Message::Chat("世".repeat(241))), pair.now);
    let chat = |cut| Event::Chat { by: Seat::Host, text: "世".repeat(240), cut };
    assert_eq!(pair.host_does(say(&"世".repeat(240)))[1], [chat(true), chat(false)]);
}

#[test]
fn chat_that_cannot_be_sent_again_is_reported() {
    let mut pair = Pair::playing(staying_host(EMPTY));
    for number in 0..60 {
        pair.host.handle_command(say(&number.to_string()), pair.now);
    }
    pair.cut(Outage::Silence);
    let [hosts, guests] = pair.host_does(say("anyone?"));
    assert!(hosts.contains(&Event::Refused(CommandError::Disconnected)));
    assert!(hosts.contains(&Event::ChatLost(10)));
    assert_eq!(guests.iter().filter(|event| matches!(event, Event::Chat { .. })).count(), 50);

    pair.host.handle_command(say("bye"), pair.now);
    pair.cut(LinkError::Closed);
    assert!(pair.call("Bob").unwrap()[0].contains(&Event::ChatLost(1)));
}

#[test]
fn a_last_word_before_quitting_is_reported_lost_only_if_no_receipt_comes() {
    for is_link_alive in [true, false] {
        let mut pair = Pair::new(host(EMPTY));
        pair.host.handle_command(say("good night"), pair.now);
        pair.host.handle_command(Command::Leave, pair.now);
        assert_eq!(pair.host.ending(), None);
        let told = if is_link_alive {
            pair.exchange()[0].clone()
        } else {
            pair.wait(1000);
            events(&mut pair.host)
        };
        assert_eq!(told.contains(&Event::ChatLost(1)), !is_link_alive);
        assert_eq!(told.last(), Some(&Event::Ended(Ending::Left)));
    }
}

#[test]
fn a_new_guest_does_not_pay_for_the_last_ones_flood() {
    let mut pair = Pair::playing(staying_host(EMPTY));
    for _ in 0..2 * CHAT_BURST {
        pair.guest_does(say("spam"));
    }
    pair.guest_does(Command::Leave);
    pair.call("Cy").unwrap();
    assert!(matches!(pair.guest_does(say("hello"))[0][..], [Event::Chat { .. }]));
}

#[test]
fn a_hundred_pass_at_once_then_ten_a_second_with_one_notice_for_each_flood() {
    let (mut limit, start) = (ChatLimit::default(), Instant::now());
    let floods = [0, 1, 3, 60].map(|seconds| {
        let now = start + Duration::from_secs(seconds);
        let fates: Vec<_> = (0..500).map(|_| limit.admit(now)).collect();
        [Admission::Pass, Admission::FirstDrop]
            .map(|fate| fates.iter().filter(|&one| *one == fate).count())
    });
    assert_eq!(floods, [[100, 1], [10, 0], [20, 0], [100, 1]]);
}

#[test]
fn a_pause_pays_for_what_piled_up_during_it_and_for_nothing_later() {
    let passed = |pauses: &[u64], delay| {
        let (mut limit, mut now) = (ChatLimit::default(), Instant::now());
        for &seconds in pauses {
            now += Duration::from_secs(seconds);
            limit.credit(Duration::from_secs(seconds), now);
        }
        now += Duration::from_secs(delay);
        (0..500).filter(|_| limit.admit(now) == Admission::Pass).count()
    };
    assert_eq!([passed(&[16], 0), passed(&[5, 11], 1), passed(&[16], 3)], [260, 260, 100]);
}

#[test]
fn text_stays_text() {
    assert_eq!(printable("a\x1b[2J\r\n\u{9b}\u{202e}\u{2028}\u{2066}\tb", 99), "a�[2J������ b");
    assert_eq!(printable("Olá, 世界 👩‍🚀 שלום", 99), "Olá, 世界 👩‍🚀 שלום");
    assert_eq!(printable("世界世界", 3), "世界世");
}

#[test]
fn ten_wrong_guesses_shut_out_that_address_for_a_minute() {
    let (mut guesses, start) = (Guesses::default(), Instant::now());
    for _ in 0..10 {
        assert!(guesses.allows([127, 0, 0, 1].into(), start));
        guesses.count_wrong([127, 0, 0, 1].into(), start);
    }
    for (address, seconds, is_allowed) in [
        ("127.0.0.1", 59, false),
        ("::ffff:127.0.0.1", 0, false),
        ("127.0.0.1", 60, true),
        ("127.0.0.2", 0, true),
    ] {
        let later = start + Duration::from_secs(seconds);
        assert_eq!(guesses.allows(address.parse().unwrap(), later), is_allowed, "{address}");
    }
}
