//! The codec and the handshake, under any bytes.

use crate::proto::{Channel, Credentials, Identity, Message, Password, Received, decode, encode};

/// Whatever decodes as a message means the same when it is encoded again.
pub fn decoder(bytes: &[u8]) {
    if let Ok(message) = decode(bytes) {
        assert_eq!(decode(&encode(&message)), Ok(message));
    }
}

/// Reads `edits` as what someone on the path does to each write of an honest conversation. Neither
/// end may then receive anything but the other's key and the other's message, once.
pub fn handshake(mut edits: &[u8]) {
    let identities = [1, 2].map(|byte| Identity::from_secret([byte; 32]));
    let [host, guest] =
        identities.clone().map(|identity| Credentials { identity, password: Password::new("pw") });
    let mut ends = [Some(Channel::host(host)), Some(Channel::guest(guest))];
    let chat = Message::Chat("hi".into());
    let mut expected = [&identities[1], &identities[0]].map(|theirs| {
        [Received::Secured(theirs.key()), Received::Message(chat.clone())].into_iter()
    });

    for to in [0, 1, 0, 1, 0, 1] {
        let mut bytes = ends[1 - to].as_mut().map(Channel::take_outgoing).unwrap_or_default();
        if let Some(&[edit, at, value]) = edits.split_off(..3) {
            let at = usize::from(at).min(bytes.len());
            match edit % 5 {
                1 if at < bytes.len() => bytes[at] ^= value,
                2 => bytes.truncate(at),
                3 => drop(bytes.splice(at.., edits.iter().copied().take(value.into()))),
                4 => bytes.extend_from_within(at..),
                _ => {}
            }
        }
        if let Some(end) = &mut ends[to] {
            end.handle_bytes(&bytes);
        }
        while let Some(end) = &mut ends[to] {
            match end.poll_received() {
                Ok(Some(received)) => {
                    if matches!(received, Received::Secured(_)) {
                        end.send(&chat);
                    }
                    assert_eq!(Some(received), expected[to].next());
                }
                Ok(None) => break,
                Err(_) => ends[to] = None,
            }
        }
    }
}
