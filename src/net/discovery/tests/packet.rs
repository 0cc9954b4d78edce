use simple_dns::rdata::{PTR, RData};
use simple_dns::{CLASS, Name, Packet, Question, ResourceRecord, TYPE};

use super::game;
use crate::net::discovery::Advert;
use crate::net::discovery::packet::{ALL_SERVICES, Answer, SERVICE, TTL, answers, query};
use crate::record::MatchId;

fn asking(name: &str) -> Packet<'_> {
    let question =
        Question::new(Name::new_unchecked(name), TYPE::PTR.into(), CLASS::IN.into(), true);
    let mut packet = Packet::new_query(77);
    packet.questions.push(question);
    packet
}

fn is_answered(game: &Advert, query: &Packet<'_>) -> bool {
    game.asked_by(&query.build_bytes_vec().unwrap()).is_some()
}

#[test]
fn an_advert_arrives_as_it_was_sent_and_a_goodbye_withdraws_it() {
    let game = Advert { held: true, match_id: Some(MatchId([1, 2, 3, 4, 5])), ..game() };
    let ips = vec!["192.168.1.5".parse().unwrap(), "fd00::5".parse().unwrap()];
    assert_eq!(answers(&game.goodbye(&ips)), [Answer::Goodbye(game.instance.clone())]);
    assert_eq!(answers(&game.announcement(&ips)), [Answer::Game(game, ips)]);
}

#[test]
fn an_unused_record_or_question_does_not_spoil_its_packet() {
    let game = game();
    // An NSEC record with a window given twice, as python-zeroconf 0.47 writes it.
    let mut response = game.announcement(&[]);
    response[11] += 1;
    response.extend(b"\xc0\x0c\0\x2f\x80\x01\0\0\0\x78\0\x0a\xc0\x0c\0\0\0\x04\0\0\0\x08");
    let mut questions = query();
    questions[5] += 1;
    questions.extend(b"\xc0\x0c\xff\x00\0\x01");
    assert!(game.asked_by(&questions).is_some());
    assert_eq!(answers(&response), [Answer::Game(game, Vec::new())]);
}

#[test]
fn hostile_names_are_cut_and_made_printable() {
    let hostile = Advert { name: "\x1b[2J\n".repeat(40), machine: "a\u{202e}".into(), ..game() };
    let [Answer::Game(received, _)] = &answers(&hostile.announcement(&[]))[..] else { panic!() };
    assert_eq!(received.name, "�[2J�".repeat(6) + "�[");
    assert_eq!(received.machine, "a�");
}

#[test]
fn only_questions_about_this_game_are_answered() {
    let game = game();
    for name in ["_TTT._tcp.local", ALL_SERVICES, &game.full_name(), &game.host_name()] {
        assert!(is_answered(&game, &asking(name)), "{name}");
    }
    for name in ["_http._tcp.local", "attic.local", "other._ttt._tcp.local"] {
        assert!(!is_answered(&game, &asking(name)), "{name}");
    }
    assert!(game.asked_by(&query()).is_some());
    assert_eq!(answers(&query()), []);
}

#[test]
fn a_querier_that_has_a_fresh_answer_gets_no_other() {
    let game = game();
    let full_name = game.full_name();
    for (ttl, expected) in [(TTL / 2, false), (TTL / 2 - 1, true)] {
        let mut query = asking(SERVICE);
        let known = RData::PTR(PTR(Name::new_unchecked(&full_name)));
        query.answers.push(ResourceRecord::new(
            Name::new_unchecked(SERVICE),
            CLASS::IN,
            ttl,
            known,
        ));
        assert_eq!(is_answered(&game, &query), expected);
    }
}

#[test]
fn a_plain_dns_client_gets_its_question_back_and_no_reply_is_taken_for_a_query() {
    let game = game();
    let query = game.asked_by(&asking(SERVICE).build_bytes_vec().unwrap()).unwrap();
    let bytes = game.unicast_reply(&[], query);
    let reply = Packet::parse(&bytes).unwrap();
    assert_eq!((reply.id(), reply.questions.len()), (77, 1));
    assert!(reply.answers.iter().all(|record| record.ttl == 10 && !record.cache_flush));
    assert!(game.asked_by(&bytes).is_none());
}
