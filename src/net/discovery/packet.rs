//! The DNS-SD packets of the service `_ttt._tcp.local.`, as pure functions.

use std::net::IpAddr;

use simple_dns::rdata::{PTR, RData, SRV, TXT};
use simple_dns::{CLASS, Name, OPCODE, Packet, PacketFlag, Question, RCODE, ResourceRecord, TYPE};

use super::extras::with_opaque_extras;
use crate::board::Shape;
use crate::proto::MAX_NAME;
use crate::session::printable;

const SERVICE: &str = "_ttt._tcp.local";
/// The name under which every kind of service on a network is listed.
const ALL_SERVICES: &str = "_services._dns-sd._udp.local";

/// In seconds: how long a cache may keep the records.
const TTL: u32 = 120;
/// The same for a plain DNS client, which will never hear a goodbye.
const UNICAST_TTL: u32 = 10;
/// The longest label in DNS, and about the longest name of a Linux machine.
const MAX_LABEL: usize = 64;
/// How many games are read from one packet, and how many addresses for each.
const MAX_PER_PACKET: usize = 8;

/// All that a host tells the network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advert {
    /// A random label, which tells games apart whatever addresses they are heard from.
    pub instance: String,
    /// The player's name.
    pub name: String,
    pub machine: String,
    pub port: u16,
    /// None if another program's advert leaves it out.
    pub shape: Option<Shape>,
    pub needs_password: bool,
    /// The seat is being kept for a guest who has dropped out.
    pub held: bool,
}

/// What a response says of one game.
#[derive(Debug, PartialEq, Eq)]
pub enum News {
    Open(Advert, Vec<IpAddr>),
    /// The instance has said goodbye.
    Gone(String),
}

/// A question about this host's game.
pub struct Query {
    id: u16,
    question: Question<'static>,
}

impl Advert {
    /// A new game, with its seat open.
    pub fn new(name: &str, machine: &str, port: u16, shape: Shape, needs_password: bool) -> Self {
        Self {
            instance: format!("ttt-{:012x}", fastrand::u64(..1 << 48)),
            name: name.into(),
            machine: machine.into(),
            port,
            shape: Some(shape),
            needs_password,
            held: false,
        }
    }

    /// The query in `bytes`, if it asks about this game and does not already know the answer.
    pub(super) fn asked_by(&self, bytes: &[u8]) -> Option<Query> {
        let bytes = with_opaque_extras(bytes)?;
        let packet = parse(&bytes, false)?;
        let (full_name, host) = self.dns_names();
        let is_known = packet.answers.iter().any(|known| {
            matches!(&known.rdata, RData::PTR(PTR(name)) if *name == dns(&full_name))
                && known.ttl >= TTL / 2
        });
        let is_ours = |Question { qname, .. }: &Question<'_>| {
            [ALL_SERVICES, &full_name, &host].iter().any(|name| *qname == dns(name))
                || *qname == dns(SERVICE) && !is_known
        };
        Some(Query {
            id: packet.id(),
            question: packet.questions.into_iter().find(is_ours)?.into_owned(),
        })
    }

    /// The answer to every query: the records are few, so they always go together.
    pub(super) fn announcement(&self, ips: &[IpAddr]) -> Vec<u8> {
        self.response(ips, TTL, None)
    }

    /// The answer for a plain DNS client such as `dig`, which wants its question back.
    pub(super) fn unicast_reply(&self, ips: &[IpAddr], query: Query) -> Vec<u8> {
        self.response(ips, UNICAST_TTL, Some(query))
    }

    pub(super) fn goodbye(&self, ips: &[IpAddr]) -> Vec<u8> {
        self.response(ips, 0, None)
    }

    fn response(&self, ips: &[IpAddr], ttl: u32, query: Option<Query>) -> Vec<u8> {
        let (full_name, host) = self.dns_names();
        let mut packet = Packet::new_reply(query.as_ref().map_or(0, |query| query.id));
        packet.set_flags(PacketFlag::AUTHORITATIVE_ANSWER);
        let mut add = |name, data| {
            // The pointers are shared with other games. The rest replace what a cache holds.
            let flush = query.is_none() && !matches!(data, RData::PTR(_));
            let record = ResourceRecord::new(dns(name), CLASS::IN, ttl, data);
            packet.answers.push(record.with_cache_flush(flush));
        };
        add(SERVICE, RData::PTR(PTR(dns(&full_name))));
        let location = SRV { priority: 0, weight: 0, port: self.port, target: dns(&host) };
        add(&full_name, RData::SRV(location));
        add(&full_name, RData::TXT(self.attributes()));
        for &ip in ips.iter().take(MAX_PER_PACKET) {
            match ip {
                IpAddr::V4(ip) => add(&host, RData::A(ip.into())),
                IpAddr::V6(ip) => add(&host, RData::AAAA(ip.into())),
            }
        }
        if ttl > 0 {
            add(ALL_SERVICES, RData::PTR(PTR(dns(SERVICE))));
        }
        packet.questions.extend(query.map(|query| query.question));
        packet.build_bytes_vec().unwrap_or_default()
    }

    /// The service's name and its host's. The latter is made up too: to claim the machine's own
    /// name would start a quarrel with Avahi.
    fn dns_names(&self) -> (String, String) {
        (format!("{}.{SERVICE}", self.instance), format!("{}.local", self.instance))
    }

    fn attributes(&self) -> TXT<'static> {
        let board = self.shape.map(|shape| shape.to_string()).unwrap_or_default();
        let mut text = TXT::new();
        for (key, value) in [
            ("name", self.name.as_str()),
            ("machine", &self.machine),
            ("board", &board),
            ("locked", if self.needs_password { "yes" } else { "no" }),
            ("seat", if self.held { "held" } else { "open" }),
        ] {
            // Only a value of more than 240 bytes is refused, and none is that long.
            let _ = text.add_attribute(key, Some(value.as_bytes()));
        }
        text
    }
}

/// Asks every host for its game.
pub fn query() -> Vec<u8> {
    let mut packet = Packet::new_query(0);
    packet.questions.push(Question::new(dns(SERVICE), TYPE::PTR.into(), CLASS::IN.into(), false));
    packet.build_bytes_vec().unwrap_or_default()
}

/// The games in a response, with all their text made printable.
pub fn news(bytes: &[u8]) -> Vec<News> {
    let bytes = with_opaque_extras(bytes).unwrap_or_default();
    let Some(packet) = parse(&bytes, true) else { return Vec::new() };
    let records = || packet.answers.iter().chain(&packet.additional_records);
    let service = dns(SERVICE);
    let mut news = Vec::new();
    for record in records() {
        if let RData::SRV(location) = &record.rdata
            && let Some((label, rest)) = record.name.get_labels().split_first()
            && rest == service.get_labels()
            && location.port != 0
            && news.len() < MAX_PER_PACKET
        {
            let instance = text(label.as_ref(), MAX_LABEL);
            if record.ttl == 0 {
                news.push(News::Gone(instance));
                continue;
            }
            let (mut attributes, mut ips) = (None, Vec::new());
            for other in records() {
                match &other.rdata {
                    RData::TXT(found) if other.name == record.name => attributes = Some(found),
                    _ if other.name != location.target || ips.len() == MAX_PER_PACKET => {}
                    RData::A(ip) => ips.push(IpAddr::V4(ip.address.into())),
                    RData::AAAA(ip) => ips.push(IpAddr::V6(ip.address.into())),
                    _ => {}
                }
            }
            if let Some(attributes) = attributes {
                news.push(News::Open(advert(instance, location.port, attributes), ips));
            }
        }
    }
    news
}

fn advert(instance: String, port: u16, attributes: &TXT<'_>) -> Advert {
    let value = |key: &str| {
        let found = attributes.iter_raw().find(|pair| pair.0.eq_ignore_ascii_case(key.as_bytes()));
        found.and_then(|pair| pair.1).unwrap_or_default()
    };
    Advert {
        instance,
        name: text(value("name"), MAX_NAME),
        machine: text(value("machine"), MAX_LABEL),
        port,
        shape: text(value("board"), MAX_LABEL).parse().ok(),
        needs_password: value("locked") == b"yes",
        held: value("seat") == b"held",
    }
}

fn parse(bytes: &[u8], is_response: bool) -> Option<Packet<'_>> {
    Packet::parse(bytes).ok().filter(|packet| {
        packet.has_flags(PacketFlag::RESPONSE) == is_response
            && packet.opcode() == OPCODE::StandardQuery
            && packet.rcode() == RCODE::NoError
    })
}

fn dns(name: &str) -> Name<'_> {
    Name::new_unchecked(name)
}

fn text(bytes: &[u8], limit: usize) -> String {
    printable(&String::from_utf8_lossy(bytes), limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game() -> Advert {
        Advert::new("Åsa = 世界", "attic", 4000, "7x6:4".parse().unwrap(), true)
    }

    fn asking(name: &str) -> Packet<'_> {
        let mut packet = Packet::new_query(77);
        packet.questions.push(Question::new(dns(name), TYPE::PTR.into(), CLASS::IN.into(), true));
        packet
    }

    #[test]
    fn an_advert_arrives_as_it_was_sent_and_a_goodbye_withdraws_it() {
        let game = Advert { held: true, ..game() };
        let ips = vec!["192.168.1.5".parse().unwrap(), "fd00::5".parse().unwrap()];
        assert_eq!(news(&game.goodbye(&ips)), [News::Gone(game.instance.clone())]);
        assert_eq!(news(&game.announcement(&ips)), [News::Open(game, ips)]);
    }

    #[test]
    fn a_record_or_question_of_no_interest_does_not_spoil_its_packet() {
        let game = game();
        // An NSEC record with a window given twice, as python-zeroconf 0.47 writes it.
        let mut answer = game.announcement(&[]);
        answer[11] += 1;
        answer.extend(b"\xc0\x0c\0\x2f\x80\x01\0\0\0\x78\0\x0a\xc0\x0c\0\0\0\x04\0\0\0\x08");
        let mut questions = query();
        questions[5] += 1;
        questions.extend(b"\xc0\x0c\xff\x00\0\x01");
        assert!(game.asked_by(&questions).is_some());
        assert_eq!(news(&answer), [News::Open(game, Vec::new())]);
    }

    #[test]
    fn hostile_names_are_cut_and_made_printable() {
        let hostile =
            Advert { name: "\x1b[2J\n".repeat(40), machine: "a\u{202e}".into(), ..game() };
        let [News::Open(heard, _)] = &news(&hostile.announcement(&[]))[..] else { panic!() };
        assert_eq!(heard.name, "�[2J�".repeat(6) + "�[");
        assert_eq!(heard.machine, "a�");
    }

    #[test]
    fn only_questions_about_this_game_are_answered() {
        let game = game();
        let answers =
            |name: &str| game.asked_by(&asking(name).build_bytes_vec().unwrap()).is_some();
        let (full_name, host) = game.dns_names();
        for name in ["_TTT._tcp.local", ALL_SERVICES, &full_name, &host] {
            assert!(answers(name), "{name}");
        }
        for name in ["_http._tcp.local", "attic.local", "other._ttt._tcp.local"] {
            assert!(!answers(name), "{name}");
        }
        assert!(game.asked_by(&query()).is_some());
        assert_eq!(news(&query()), []);
    }

    #[test]
    fn an_asker_that_has_a_fresh_answer_gets_no_other() {
        let game = game();
        let full_name = game.dns_names().0;
        for (ttl, is_answered) in [(TTL / 2, false), (TTL / 2 - 1, true)] {
            let mut packet = asking(SERVICE);
            let known = RData::PTR(PTR(dns(&full_name)));
            packet.answers.push(ResourceRecord::new(dns(SERVICE), CLASS::IN, ttl, known));
            assert_eq!(game.asked_by(&packet.build_bytes_vec().unwrap()).is_some(), is_answered);
        }
    }

    #[test]
    fn a_plain_dns_client_gets_its_question_back_and_no_reply_is_taken_for_a_query() {
        let (game, asked) = (game(), asking(SERVICE).build_bytes_vec().unwrap());
        let bytes = game.unicast_reply(&[], game.asked_by(&asked).unwrap());
        let reply = Packet::parse(&bytes).unwrap();
        assert_eq!((reply.id(), reply.questions.len()), (77, 1));
        assert!(reply.answers.iter().all(|record| record.ttl == 10 && !record.cache_flush));
        assert!(game.asked_by(&bytes).is_none());
    }
}
