//! The other end, in raw bytes. It is written from `docs/protocol.md` and shares no code with the
//! programs.

use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};

use snow::{Builder, TransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::{PATIENCE, Program, tttc};

pub const WELCOME: u8 = 0x11;
pub const MOVE: u8 = 0x13;
pub const OFFER: u8 = 0x15;
pub const RECEIPT: u8 = 0x18;
pub const QUIT: [u8; 2] = [0x19, 0];
pub const INTERRUPTED: [u8; 2] = [0x19, 1];
pub const VIOLATION: [u8; 2] = [0x19, 3];

const PATTERN: &str = "Noise_XXpsk0_25519_ChaChaPoly_BLAKE2s";
/// Every mock is the same player.
const SECRET_KEY: [u8; 32] = [7; 32];

pub struct Mock {
    pub stream: TcpStream,
    /// Once there is one, `send` seals and `receive` opens.
    cipher: Option<TransportState>,
}

pub fn frame(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u16).to_be_bytes(), body].concat()
}

/// A string carries its length just as a frame does.
pub fn string(text: impl AsRef<[u8]>) -> Vec<u8> {
    frame(text.as_ref())
}

/// The first Hello of a run, whose ticket is all `aa`.
pub fn hello(name: &str) -> Vec<u8> {
    [vec![0x10], string(name), vec![0], vec![0xaa; 16], vec![0; 13]].concat()
}

pub fn chat(text: impl AsRef<[u8]>) -> Vec<u8> {
    [vec![0x17], string(text)].concat()
}

fn spake_inputs(password: &str) -> (Password, Identity, Identity) {
    (Password::new(password), Identity::new(b"tttc"), Identity::new(b"ttts"))
}

fn noise<'a>(key: &'a [u8], prologue: &'a [u8]) -> Builder<'a> {
    let builder = Builder::new(PATTERN.parse().unwrap()).local_private_key(&SECRET_KEY).unwrap();
    builder.psk(0, key.try_into().unwrap()).unwrap().prologue(prologue).unwrap()
}

impl Mock {
    fn new(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self { stream, cipher: None }
    }

    pub fn connect(port: u16) -> Self {
        Self::new(TcpStream::connect(("127.0.0.1", port)).unwrap())
    }

    /// Calls, and does the handshake. The error is the host's refusal.
    pub fn secured(port: u16, password: &str) -> Result<Self, Vec<u8>> {
        let mut mock = Self::connect(port);
        let (password, guest, host) = spake_inputs(password);
        let (spake, share) = Spake2::<Ed25519Group>::start_a(&password, &guest, &host);
        let open = [b"\x01TTT!\x03\0\0\0\0\0", &share[..]].concat();
        let reply = mock.send(&open).receive();
        let [0x02, _, their_share @ ..] = &reply[..] else { return Err(reply) };
        let key = spake.finish(their_share).unwrap();
        let noise = noise(&key, &[open, reply.clone()].concat()).build_initiator().unwrap();
        mock.finish_handshake(noise)
    }

    /// Takes the seat at `host`.
    pub fn join(host: &mut Program) -> Self {
        let mut mock = Self::secured(host.port, "").unwrap();
        assert_eq!(mock.send(&hello("mock")).receive()[0], WELCOME);
        host.expect("Game 1");
        mock
    }

    /// Starts a `tttc`, and takes its call.
    pub fn called_by(args: &str) -> (Self, Program) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let guest = tttc(&listener.local_addr().unwrap().to_string()).args(args).start();
        (Self::accept(&listener), guest)
    }

    pub fn accept(listener: &TcpListener) -> Self {
        Self::new(listener.accept().unwrap().0)
    }

    /// Does the handshake as a host with no password.
    pub fn answer(mut self) -> Self {
        let open = self.receive();
        let (password, guest, host) = spake_inputs("");
        let (spake, share) = Spake2::<Ed25519Group>::start_b(&password, &guest, &host);
        let key = spake.finish(&open[11..]).unwrap();
        let reply = [&[0x02, 0], &share[..]].concat();
        self.send(&reply);
        let noise = noise(&key, &[open, reply].concat()).build_responder().unwrap();
        self.finish_handshake(noise).unwrap()
    }

    fn finish_handshake(mut self, mut noise: snow::HandshakeState) -> Result<Self, Vec<u8>> {
        while !noise.is_handshake_finished() {
            if noise.is_my_turn() {
                let mut body = [0x03; 256];
                let length = noise.write_message(&[], &mut body[1..]).unwrap();
                self.send(&body[..=length]);
            } else {
                let body = self.receive();
                let [0x03, message @ ..] = &body[..] else { return Err(body) };
                noise.read_message(message, &mut []).unwrap();
            }
        }
        self.cipher = Some(noise.into_transport_mode().unwrap());
        Ok(self)
    }

    pub fn write(&mut self, bytes: &[u8]) -> &mut Self {
        self.stream.write_all(bytes).unwrap();
        self
    }

    /// The next frame to send, with `body` in it.
    pub fn seal(&mut self, body: &[u8]) -> Vec<u8> {
        let Some(cipher) = &mut self.cipher else { return frame(body) };
        let mut sealed = vec![0; body.len() + 16];
        cipher.write_message(body, &mut sealed).unwrap();
        frame(&sealed)
    }

    pub fn send(&mut self, body: &[u8]) -> &mut Self {
        let sealed = self.seal(body);
        self.write(&sealed)
    }

    /// The type and fields of the next message.
    pub fn receive(&mut self) -> Vec<u8> {
        let mut length = [0; 2];
        self.stream.read_exact(&mut length).unwrap();
        let mut body = vec![0; u16::from_be_bytes(length).into()];
        self.stream.read_exact(&mut body).unwrap();
        if let Some(cipher) = &mut self.cipher {
            let length = cipher.read_message(&body.clone(), &mut body).unwrap();
            body.truncate(length);
        }
        body
    }

    /// The next message that is no receipt for chat.
    pub fn receive_past_receipts(&mut self) -> Vec<u8> {
        std::iter::repeat_with(|| self.receive()).find(|body| body[0] != RECEIPT).unwrap()
    }

    /// Waits for the other end to close or reset the connection, having sent nothing more.
    #[track_caller]
    pub fn expect_dropped(&mut self) {
        let end = self.stream.read(&mut [0]).map_err(|error| error.kind());
        assert!(matches!(end, Ok(0) | Err(ErrorKind::ConnectionReset)), "{end:?}");
    }
}
