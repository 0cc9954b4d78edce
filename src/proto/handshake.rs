//! The five frames that turn a password and two identities into a cipher.
//!
//! ```text
//! guest                                host
//!   Open: version, SPAKE2 A      ──▶
//!                                ◀──   Reply: has a password, SPAKE2 B
//!   Noise 1: proves the password ──▶
//!                                ◀──   Noise 2: proves it too, and gives the host's key
//!   Noise 3: the guest's key     ──▶
//! ```
//!
//! SPAKE2 turns the password, even an empty one, into Noise's pre-shared key. Used directly, a
//! password could be guessed from a recording. This way each guess takes a call, and the guest goes
//! first, so the host can count the wrong ones.

use snow::{Builder, HandshakeState, TransportState};
use spake2::{Ed25519Group, Spake2};

use super::frame::{MAX_FRAME, write_frame};
use super::{FrameError, Identity, Password, ProtocolError, PublicKey, Rejection, VERSION};

const NOISE_PATTERN: &str = "Noise_XXpsk0_25519_ChaChaPoly_BLAKE2s";
const MAGIC: [u8; 4] = *b"TTT!";
/// With these after the version, a host of release 1 reads a whole Hello, and refuses its version.
const RESERVED: [u8; 5] = [0; 5];

const OPEN: u8 = 0x01;
const REPLY: u8 = 0x02;
const NOISE: u8 = 0x03;
const REFUSE: u8 = 0x07;

/// What an end proves in a handshake.
#[derive(Clone)]
pub struct Credentials {
    pub identity: Identity,
    pub password: Password,
}

pub struct Handshake {
    credentials: Credentials,
    awaiting: Awaiting,
}

enum Awaiting {
    Open,
    Reply {
        spake: Box<Spake2<Ed25519Group>>,
        open: Vec<u8>,
    },
    /// Noise 1, which is a guess at the password.
    Guess(Box<HandshakeState>),
    /// Noise 2 at a guest, or Noise 3 at a host.
    Key(Box<HandshakeState>),
}

pub enum Progress {
    Continue(Handshake),
    /// The cipher, and the other end's key.
    Done(TransportState, PublicKey),
}

impl Handshake {
    pub const fn host(credentials: Credentials) -> Self {
        Self { credentials, awaiting: Awaiting::Open }
    }

    /// Appends the first frame to `out`.
    pub fn guest(credentials: Credentials, out: &mut Vec<u8>) -> Self {
        let (password, guest, host) = spake_inputs(&credentials.password);
        let (spake, share) = Spake2::start_a(&password, &guest, &host);
        let open = [&[OPEN][..], &MAGIC, &[VERSION], &RESERVED, &share].concat();
        write_frame(&open, out);
        Self { credentials, awaiting: Awaiting::Reply { spake: Box::new(spake), open } }
    }

    /// Takes in the other end's next frame, and appends the answer to `out`.
    pub fn handle_frame(self, frame: &[u8], out: &mut Vec<u8>) -> Result<Progress, ProtocolError> {
        let Self { credentials, awaiting } = self;
        let awaiting = match (awaiting, frame) {
            (Awaiting::Open, [OPEN, ..]) => answer_open(&credentials, frame, out)?,
            (Awaiting::Reply { spake, open }, [REPLY, ..]) => {
                answer_reply(&credentials, *spake, &open, frame, out)?
            }
            (Awaiting::Guess(mut noise), [NOISE, message @ ..]) => {
                if noise.read_message(message, &mut []).is_err() {
                    return Err(refuse(Rejection::WrongPassword, out));
                }
                write_noise(&mut noise, out)?;
                Awaiting::Key(noise)
            }
            (Awaiting::Key(noise), [NOISE, message @ ..]) => {
                return Ok(finish(*noise, message, out)?);
            }
            (Awaiting::Reply { .. }, [REFUSE, code, ..]) => {
                return Err(refusal(*code, &credentials));
            }
            (Awaiting::Key(noise), [REFUSE, code, ..]) if noise.is_initiator() => {
                return Err(refusal(*code, &credentials));
            }
            _ => return Err(FrameError::Field("handshake").into()),
        };
        Ok(Progress::Continue(Self { credentials, awaiting }))
    }
}

/// Appends a host's refusal to `out`, and returns it as the handshake's error.
pub fn refuse(refusal: Rejection, out: &mut Vec<u8>) -> ProtocolError {
    let code = match refusal {
        Rejection::WrongPassword => 2,
        Rejection::TooManyGuesses => 3,
        Rejection::Version => 4,
    };
    write_frame(&[REFUSE, code], out);
    ProtocolError::Refused(refusal)
}

/// What a host's refusal means to a guest.
fn refusal(code: u8, credentials: &Credentials) -> ProtocolError {
    match code {
        // Two ends without a password get different keys only if a frame was altered.
        2 if credentials.password.is_empty() => FrameError::Forged.into(),
        2 => ProtocolError::Refused(Rejection::WrongPassword),
        3 => ProtocolError::Refused(Rejection::TooManyGuesses),
        4 => ProtocolError::Refused(Rejection::Version),
        _ => FrameError::Field("refusal").into(),
    }
}

fn answer_open(
    credentials: &Credentials,
    open: &[u8],
    out: &mut Vec<u8>,
) -> Result<Awaiting, ProtocolError> {
    let rest = open[1..].strip_prefix(&MAGIC).ok_or(FrameError::Field("magic"))?;
    let [VERSION, rest @ ..] = rest else { return Err(refuse(Rejection::Version, out)) };
    let their_share = rest.get(RESERVED.len()..).ok_or(FrameError::Truncated)?;

    let (password, guest, host) = spake_inputs(&credentials.password);
    let (spake, share) = Spake2::start_b(&password, &guest, &host);
    let reply = [&[REPLY, u8::from(!credentials.password.is_empty())][..], &share].concat();
    let prologue = [open, &reply].concat();
    let noise =
        start_noise(credentials, spake, their_share, &prologue, |noise| noise.build_responder())?;
    write_frame(&reply, out);
    Ok(Awaiting::Guess(noise))
}

fn answer_reply(
    credentials: &Credentials,
    spake: Spake2<Ed25519Group>,
    open: &[u8],
    reply: &[u8],
    out: &mut Vec<u8>,
) -> Result<Awaiting, ProtocolError> {
    let [_, has_password, their_share @ ..] = reply else {
        return Err(FrameError::Truncated.into());
    };
    match (*has_password != 0, !credentials.password.is_empty()) {
        (true, false) => return Err(ProtocolError::PasswordNeeded),
        (false, true) => return Err(ProtocolError::HostHasNoPassword),
        _ => {}
    }
    let prologue = [open, reply].concat();
    let mut noise =
        start_noise(credentials, spake, their_share, &prologue, |noise| noise.build_initiator())?;
    write_noise(&mut noise, out)?;
    Ok(Awaiting::Key(noise))
}

/// Reads the other end's key. A guest then sends its own.
fn finish(
    mut noise: HandshakeState,
    message: &[u8],
    out: &mut Vec<u8>,
) -> Result<Progress, FrameError> {
    noise.read_message(message, &mut [])?;
    if noise.is_initiator() {
        write_noise(&mut noise, out)?;
    }
    let key = noise.get_remote_static().and_then(|key| key.try_into().ok());
    let key = PublicKey(key.expect("XX has exchanged both 32-byte keys"));
    Ok(Progress::Done(noise.into_transport_mode()?, key))
}

fn spake_inputs(password: &Password) -> (spake2::Password, spake2::Identity, spake2::Identity) {
    let password = spake2::Password::new(&password.0);
    (password, spake2::Identity::new(b"tttc"), spake2::Identity::new(b"ttts"))
}

/// The `prologue` is what crossed in clear. If any of it was altered, the ends' keys differ.
fn start_noise(
    credentials: &Credentials,
    spake: Spake2<Ed25519Group>,
    their_share: &[u8],
    prologue: &[u8],
    build: fn(Builder<'_>) -> Result<HandshakeState, snow::Error>,
) -> Result<Box<HandshakeState>, FrameError> {
    let key = spake.finish(their_share).map_err(|_| FrameError::Forged)?;
    let key: [u8; 32] = key.try_into().expect("SPAKE2's key is a SHA-256 digest");
    let builder = Builder::new(NOISE_PATTERN.parse()?)
        .local_private_key(credentials.identity.secret())?
        .psk(0, &key)?
        .prologue(prologue)?;
    Ok(Box::new(build(builder)?))
}

fn write_noise(noise: &mut HandshakeState, out: &mut Vec<u8>) -> Result<(), FrameError> {
    let mut frame = [NOISE; MAX_FRAME];
    let length = noise.write_message(&[], &mut frame[1..])?;
    write_frame(&frame[..=length], out);
    Ok(())
}

impl From<snow::Error> for FrameError {
    fn from(_: snow::Error) -> Self {
        Self::Forged
    }
}
