//! One connection's bytes to messages and back: first the handshake, then the cipher.

use std::mem;

use log::debug;
use snow::TransportState;

use super::frame::{FrameReader, MAX_FRAME, write_frame};
use super::handshake::{self, Credentials, Handshake, Progress};
use super::{FrameError, Message, ProtocolError, PublicKey, Rejection, codec};

pub struct Channel {
    state: State,
    frames: FrameReader,
    outgoing: Vec<u8>,
}

enum State {
    Handshake(Handshake),
    Secure(TransportState),
    /// The handshake has failed. A bad frame after it leaves the cipher, to send a goodbye with.
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Received {
    /// The handshake is done, and the other end has proved that it holds this key.
    Secured(PublicKey),
    Message(Message),
}

impl Channel {
    pub fn host(credentials: Credentials) -> Self {
        Self::new(Handshake::host(credentials), Vec::new())
    }

    /// A guest speaks first, so it has outgoing bytes at once.
    pub fn guest(credentials: Credentials) -> Self {
        let mut outgoing = Vec::new();
        Self::new(Handshake::guest(credentials, &mut outgoing), outgoing)
    }

    fn new(handshake: Handshake, outgoing: Vec<u8>) -> Self {
        Self { state: State::Handshake(handshake), frames: FrameReader::default(), outgoing }
    }

    pub fn handle_bytes(&mut self, bytes: &[u8]) {
        self.frames.handle_bytes(bytes);
    }

    /// Whether every byte that came in has been taken.
    pub const fn is_drained(&self) -> bool {
        self.frames.is_empty()
    }

    /// The next thing that the bytes so far amount to. Do not poll again after an error.
    pub fn poll_received(&mut self) -> Result<Option<Received>, ProtocolError> {
        while let Some(frame) = self.frames.poll_frame()? {
            if let State::Secure(cipher) = &mut self.state {
                return Ok(Some(Received::Message(open(cipher, &frame)?)));
            }
            let State::Handshake(handshake) = mem::replace(&mut self.state, State::Failed) else {
                break;
            };
            match handshake.handle_frame(&frame, &mut self.outgoing)? {
                Progress::Continue(handshake) => self.state = State::Handshake(handshake),
                Progress::Done(cipher, key) => {
                    debug!("secured, with {key:?}");
                    self.state = State::Secure(cipher);
                    return Ok(Some(Received::Secured(key)));
                }
            }
        }
        Ok(None)
    }

    /// Seals a message. Without a cipher nothing is sent, so no message can cross in clear.
    pub fn send(&mut self, message: &Message) {
        let State::Secure(cipher) = &mut self.state else { return };
        debug!("send {message:?}");
        let mut sealed = [0; MAX_FRAME];
        let length = cipher
            .write_message(&codec::encode(message), &mut sealed)
            .expect("the limits on text and boards keep a message within a frame");
        write_frame(&sealed[..length], &mut self.outgoing);
    }

    /// Ends a host's handshake, and tells the caller why.
    pub fn refuse(&mut self, refusal: Rejection) {
        self.state = State::Failed;
        handshake::refuse(refusal, &mut self.outgoing);
    }

    /// The bytes to write to the connection.
    pub fn take_outgoing(&mut self) -> Vec<u8> {
        mem::take(&mut self.outgoing)
    }
}

fn open(cipher: &mut TransportState, frame: &[u8]) -> Result<Message, FrameError> {
    let mut plain = [0; MAX_FRAME];
    let length = cipher.read_message(frame, &mut plain)?;
    let message = codec::decode(&plain[..length])?;
    debug!("received {message:?}");
    Ok(message)
}
