//! Makes parsing tolerate records that the game does not use.
//!
//! `simple-dns` refuses a whole packet for one question of a type that it does not know, or one
//! record that it finds malformed. Real responders send both, and RFC 6762 says to read on.

use simple_dns::TYPE;

const HEADER_SIZE: usize = 12;
const USED: [TYPE; 6] = [TYPE::A, TYPE::AAAA, TYPE::PTR, TYPE::SRV, TYPE::TXT, TYPE::OPT];
/// The question that matches every type.
const ANY: u16 = 255;

/// Returns a copy in which every unused type is changed to NULL, whose data is not parsed, or `None`
/// if the packet is cut short. Nothing moves, so compressed names stay valid.
pub fn mask_unused_types(packet: &[u8]) -> Option<Vec<u8>> {
    let number = |at: usize| Some(u16::from_be_bytes(*packet.get(at..)?.first_chunk()?));
    let questions = usize::from(number(4)?);
    let records = usize::from(number(6)?) + usize::from(number(8)?) + usize::from(number(10)?);
    let mut copy = packet.to_vec();
    let mut at = HEADER_SIZE;
    for index in 0..questions + records {
        at = after_name(packet, at)?;
        let kind = number(at)?;
        if kind != ANY && !USED.contains(&kind.into()) {
            copy[at..at + 2].copy_from_slice(&u16::from(TYPE::NULL).to_be_bytes());
        }
        // Type and class; then, in a record, the TTL, the data's length and the data.
        at += if index < questions { 4 } else { 10 + usize::from(number(at + 8)?) };
    }
    Some(copy)
}

/// A name is labels, each after its length, and ends with a zero or a two-byte pointer.
fn after_name(packet: &[u8], mut at: usize) -> Option<usize> {
    loop {
        match *packet.get(at)? {
            0 => return Some(at + 1),
            0xc0.. => return Some(at + 2),
            length => at += 1 + usize::from(length),
        }
    }
}
