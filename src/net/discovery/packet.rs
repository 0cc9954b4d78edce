//! The DNS-SD packets of the service `_ttt._tcp.local.`, as pure functions.

use std::net::IpAddr;

use simple_dns::rdata::{PTR, RData, SRV, TXT};
use simple_dns::{CLASS, Name, OPCODE, Packet, PacketFlag, Question, RCODE, ResourceRecord, TYPE};

use super::advert::Advert;
use super::tolerance::mask_unused_types;
use crate::proto::MAX_NAME;
use crate::session::printable;

pub const SERVICE: &str = "_ttt._tcp.local";
/// The name under which every kind of service on a network is listed.
pub const ALL_SERVICES: &str = "_services._dns-sd._udp.local";

/// In seconds: how long a cache may keep the records.
pub const TTL: u32 = 120;
/// The same for a plain DNS client, which will never hear a goodbye.
const UNICAST_TTL: u32 = 10;
/// The longest label in DNS, and about the longest name of a Linux machine.
const MAX_LABEL: usize = 64;
/// How many games are read from one packet, and how many addresses for each.
const MAX_PER_PACKET: usize = 8;

/// What a response says of one game.
#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    /// The game, and the addresses in its A and AAAA records.
    Game(Advert, Vec<IpAddr>),
    /// This instance is withdrawn.
    Goodbye(String),
}

/// A question about this host's game.
pub struct Query {
    id: u16,
    question: Question<'static>,
}

impl Advert {
    /// The query in `bytes`, if it asks about this game and does not already know the answer.
    pub(super) fn asked_by(&self, bytes: &[u8]) -> Option<Query> {
        let bytes = mask_unused_types(bytes)?;
        let packet = parse(&bytes, false)?;
        let full_name = self.full_name();
        let host = self.host_name();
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
        let full_name = self.full_name();
        let host = self.host_name();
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

    pub(super) fn full_name(&self) -> String {
        format!("{}.{SERVICE}", self.instance)
    }

    /// The owner of the address records. The machine's own name would conflict with Avahi's.
    pub(super) fn host_name(&self) -> String {
        format!("{}.local", self.instance)
    }

    fn attributes(&self) -> TXT<'static> {
        let board = self.shape.map(|shape| shape.to_string()).unwrap_or_default();
        let match_id = self.match_id.map(|id| id.to_string()).unwrap_or_default();
        let mut text = TXT::new();
        for (key, value) in [
            ("name", self.name.as_str()),
            ("machine", &self.machine),
            ("board", &board),
            ("locked", if self.needs_password { "yes" } else { "no" }),
            ("seat", if self.held { "held" } else { "open" }),
            ("match", &match_id),
        ] {
            if value.is_empty() {
                continue;
            }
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
pub fn answers(bytes: &[u8]) -> Vec<Answer> {
    let bytes = mask_unused_types(bytes).unwrap_or_default();
    let Some(packet) = parse(&bytes, true) else { return Vec::new() };
    let records = [packet.answers, packet.additional_records].concat();
    records.iter().filter_map(|record| answer(record, &records)).take(MAX_PER_PACKET).collect()
}

/// If `record` is a game's SRV record, joins it with that game's TXT and address records.
fn answer(record: &ResourceRecord<'_>, all: &[ResourceRecord<'_>]) -> Option<Answer> {
    let RData::SRV(location) = &record.rdata else { return None };
    let (label, service) = record.name.get_labels().split_first()?;
    if service != dns(SERVICE).get_labels() || location.port == 0 {
        return None;
    }
    let instance = text(label.as_ref(), MAX_LABEL);
    if record.ttl == 0 {
        return Some(Answer::Goodbye(instance));
    }
    let attributes = all.iter().find_map(|other| match &other.rdata {
        RData::TXT(attributes) if other.name == record.name => Some(attributes),
        _ => None,
    })?;
    let of_host = all.iter().filter(|other| other.name == location.target);
    let ips = of_host.filter_map(|other| match &other.rdata {
        RData::A(ip) => Some(IpAddr::V4(ip.address.into())),
        RData::AAAA(ip) => Some(IpAddr::V6(ip.address.into())),
        _ => None,
    });
    let advert = advert(instance, location.port, attributes);
    Some(Answer::Game(advert, ips.take(MAX_PER_PACKET).collect()))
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
        match_id: text(value("match"), MAX_LABEL).parse().ok(),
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
