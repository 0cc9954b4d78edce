//! Messages to bytes and back: a big-endian `u16` length, a type byte, then the fields.

use std::fmt;

use log::trace;

use super::{ByeReason, Counts, Hello, Message, Password, Record, Resume, SeatToken, VERSION};
use crate::board::{Board, Mark, Shape, Square};
use crate::game::{Action, Offer, Seat};

/// The most bytes that may follow a frame's length.
pub const MAX_FRAME: usize = 1024;
const MAGIC: [u8; 4] = *b"TTT!";

const HELLO: u8 = 0x01;
const WELCOME: u8 = 0x02;
const MOVE: u8 = 0x03;
const CONCEDE: u8 = 0x04;
const OFFER: u8 = 0x05;
const ANSWER: u8 = 0x06;
const BYE: u8 = 0x07;
const CHAT: u8 = 0x08;
const RECORD: u8 = 0x09;
const RESUMED: u8 = 0x0a;
const HEARD: u8 = 0x0b;
/// Types from here up never change the game, so they are safe to skip.
const FIRST_OPTIONAL: u8 = 0x80;

const NEW_GAME: u8 = 0x01;
const TAKEBACK: u8 = 0x02;

/// Why the bytes from the other end are not this protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameError {
    Length(usize),
    UnknownType(u8),
    Truncated,
    /// The named field has a value that it may not have.
    Field(&'static str),
    /// A Welcome chose this version, so the rest of it cannot be read.
    Version(u8),
}

impl fmt::Display for FrameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length(length) => write!(f, "a frame of {length} bytes"),
            Self::UnknownType(kind) => write!(f, "a message of unknown type {kind:#04x}"),
            Self::Truncated => f.write_str("a message with fields missing"),
            Self::Field(name) => write!(f, "a message with a bad {name}"),
            Self::Version(version) => write!(f, "a welcome to protocol version {version}"),
        }
    }
}

/// Appends the frame of `message` to `out`. The limits on text keep it within [`MAX_FRAME`].
pub fn encode(message: &Message, out: &mut Vec<u8>) {
    let start = out.len();
    out.extend([0, 0]);
    match message {
        Message::Hello(hello) => {
            out.push(HELLO);
            out.extend(MAGIC);
            out.extend([hello.lowest_version, hello.highest_version]);
            put_string(out, hello.name.as_bytes());
            put_string(out, &hello.password.0);
            if let Some(Resume { token, received }) = hello.resume {
                put_token(out, Some(token));
                put_counts(out, received);
            }
        }
        Message::Welcome { version, name, x, board } => {
            out.extend([WELCOME, *version]);
            put_string(out, name.as_bytes());
            put_game(out, board.shape(), *x);
            out.extend(board.shape().squares().map(|square| match board.mark_at(square) {
                None => 0,
                Some(Mark::X) => 1,
                Some(Mark::O) => 2,
            }));
        }
        Message::Record(Record { token, returning, conceded, score, moves }) => {
            out.push(RECORD);
            put_token(out, *token);
            out.extend([u8::from(*returning), u8::from(*conceded)]);
            out.extend(score.map(u32::to_be_bytes).as_flattened());
            out.extend((moves.len() as u16).to_be_bytes());
            out.extend(moves.iter().flat_map(|square| [square.column, square.row]));
        }
        Message::Resumed(received) => {
            out.push(RESUMED);
            put_counts(out, *received);
        }
        Message::Heard(chats) => {
            out.push(HEARD);
            out.extend(chats.to_be_bytes());
        }
        Message::Action(Action::Move(square)) => out.extend([MOVE, square.column, square.row]),
        Message::Action(Action::Concede) => out.push(CONCEDE),
        Message::Action(Action::Offer { step, offer }) => {
            out.push(OFFER);
            out.extend(step.to_be_bytes());
            match *offer {
                Offer::NewGame { shape, x } => {
                    out.push(NEW_GAME);
                    put_game(out, shape, x);
                }
                Offer::Takeback => out.push(TAKEBACK),
                Offer::Unknown(kind) => out.push(kind),
            }
        }
        Message::Action(Action::Answer(yes)) => out.extend([ANSWER, u8::from(*yes)]),
        Message::Bye(reason) => out.extend([BYE, reason.code()]),
        Message::Chat(text) => {
            out.push(CHAT);
            put_string(out, text.as_bytes());
        }
    }
    let length = (out.len() - start - 2) as u16;
    out[start..start + 2].copy_from_slice(&length.to_be_bytes());
    trace_frame("out", &out[start..]);
}

fn put_string(out: &mut Vec<u8>, bytes: &[u8]) {
    out.extend((bytes.len() as u16).to_be_bytes());
    out.extend(bytes);
}

fn put_token(out: &mut Vec<u8>, token: Option<SeatToken>) {
    out.push(u8::from(token.is_some()));
    out.extend(token.iter().flat_map(|token| token.0));
}

fn put_counts(out: &mut Vec<u8>, Counts { actions, chats }: Counts) {
    out.extend([actions, chats].map(u32::to_be_bytes).as_flattened());
}

fn put_game(out: &mut Vec<u8>, shape: Shape, x: Seat) {
    out.extend([shape.columns(), shape.rows(), shape.line(), u8::from(x == Seat::Guest)]);
}

/// Bytes are logged by the frame and never by the read, since only then is one with a secret known.
fn trace_frame(direction: &str, frame: &[u8]) {
    match frame {
        [_, _, HELLO, payload @ ..] => trace!("{direction} Hello, {} bytes hidden", payload.len()),
        [_, _, RECORD, payload @ ..] => {
            trace!("{direction} Record, {} bytes hidden", payload.len())
        }
        _ => trace!("{direction} {frame:02x?}"),
    }
}

impl ByeReason {
    const fn code(self) -> u8 {
        match self {
            Self::Leaving => 0,
            Self::Busy => 1,
            Self::WrongPassword => 2,
            Self::TooManyGuesses => 3,
            Self::Version => 4,
            Self::Violation => 5,
            Self::Unknown(code) => code,
        }
    }

    const fn from_code(code: u8) -> Self {
        match code {
            0 => Self::Leaving,
            1 => Self::Busy,
            2 => Self::WrongPassword,
            3 => Self::TooManyGuesses,
            4 => Self::Version,
            5 => Self::Violation,
            _ => Self::Unknown(code),
        }
    }
}

/// Finds the messages in a stream of bytes, however they were split or joined on the way.
///
/// Drained after each input, it holds less than one frame.
#[derive(Default)]
pub struct Decoder {
    buffer: Vec<u8>,
}

impl Decoder {
    pub fn handle_bytes(&mut self, bytes: &[u8]) {
        self.buffer.extend(bytes);
    }

    pub const fn is_empty(&self) -> bool {
        self.buffer.is_empty()
    }

    /// The next whole message. After an error the stream cannot be read any further.
    pub fn poll_message(&mut self) -> Result<Option<Message>, FrameError> {
        while let Some(&prefix) = self.buffer.first_chunk::<2>() {
            let length = usize::from(u16::from_be_bytes(prefix));
            if !(1..=MAX_FRAME).contains(&length) {
                return Err(FrameError::Length(length));
            }
            let Some(frame) = self.buffer.get(..2 + length) else { break };
            trace_frame("in", frame);
            let message = Fields(&frame[2..]).message()?;
            self.buffer.drain(..2 + length);
            if message.is_some() {
                return Ok(message);
            }
        }
        Ok(None)
    }
}

/// What is still unread of one frame. Whatever is left at the end belongs to a later version.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    /// Gives `None` for a type that is to be skipped.
    fn message(&mut self) -> Result<Option<Message>, FrameError> {
        Ok(Some(match self.byte()? {
            HELLO => Message::Hello(self.hello()?),
            WELCOME => self.welcome()?,
            RECORD => Message::Record(self.record()?),
            RESUMED => Message::Resumed(self.counts()?),
            HEARD => Message::Heard(self.number()?),
            MOVE => Message::Action(Action::Move(self.square()?)),
            CONCEDE => Message::Action(Action::Concede),
            OFFER => {
                let step = self.number()?;
                Message::Action(Action::Offer { step, offer: self.offer()? })
            }
            ANSWER => Message::Action(Action::Answer(self.flag("answer")?)),
            BYE => Message::Bye(ByeReason::from_code(self.byte()?)),
            CHAT => Message::Chat(self.text()?),
            FIRST_OPTIONAL.. => return Ok(None),
            unknown => return Err(FrameError::UnknownType(unknown)),
        }))
    }

    fn hello(&mut self) -> Result<Hello, FrameError> {
        if self.array()? != MAGIC {
            return Err(FrameError::Field("magic"));
        }
        let [lowest_version, highest_version] = self.array()?;
        let (name, password) = (self.text()?, Password(self.string()?.to_vec()));
        let may_resume = highest_version >= 2 && !self.0.is_empty();
        let resume = match if may_resume { self.token()? } else { None } {
            Some(token) => Some(Resume { token, received: self.counts()? }),
            None => None,
        };
        Ok(Hello { lowest_version, highest_version, name, password, resume })
    }

    fn welcome(&mut self) -> Result<Message, FrameError> {
        let version = self.byte()?;
        if !(1..=VERSION).contains(&version) {
            return Err(FrameError::Version(version));
        }
        let name = self.text()?;
        let (shape, x) = self.game()?;
        let cells = self.take(shape.area())?.iter().map(|cell| match cell {
            0 => Ok(None),
            1 => Ok(Some(Mark::X)),
            2 => Ok(Some(Mark::O)),
            _ => Err(FrameError::Field("position")),
        });
        match Board::from_cells(shape, cells.collect::<Result<_, _>>()?) {
            Ok(board) if board.outcome().is_none() => {
                Ok(Message::Welcome { version, name, x, board })
            }
            _ => Err(FrameError::Field("position")),
        }
    }

    fn record(&mut self) -> Result<Record, FrameError> {
        let (token, returning, conceded) = (self.token()?, self.flag("flag")?, self.flag("flag")?);
        let score = [self.number()?, self.number()?, self.number()?];
        let count = u16::from_be_bytes(self.array()?);
        let moves = (0..count).map(|_| self.square()).collect::<Result<_, _>>()?;
        Ok(Record { token, returning, conceded, score, moves })
    }

    fn token(&mut self) -> Result<Option<SeatToken>, FrameError> {
        self.flag("flag")?.then(|| self.array().map(SeatToken)).transpose()
    }

    fn counts(&mut self) -> Result<Counts, FrameError> {
        Ok(Counts { actions: self.number()?, chats: self.number()? })
    }

    fn square(&mut self) -> Result<Square, FrameError> {
        self.array().map(|[column, row]| Square { column, row })
    }

    fn number(&mut self) -> Result<u32, FrameError> {
        self.array().map(u32::from_be_bytes)
    }

    fn offer(&mut self) -> Result<Offer, FrameError> {
        Ok(match self.byte()? {
            NEW_GAME => self.game().map(|(shape, x)| Offer::NewGame { shape, x })?,
            TAKEBACK => Offer::Takeback,
            unknown => Offer::Unknown(unknown),
        })
    }

    /// A board, and who is X on it.
    fn game(&mut self) -> Result<(Shape, Seat), FrameError> {
        let [columns, rows, line] = self.array()?;
        let shape = Shape::new(columns, rows, line).map_err(|_| FrameError::Field("board"))?;
        Ok((shape, if self.flag("seat")? { Seat::Guest } else { Seat::Host }))
    }

    fn flag(&mut self, name: &'static str) -> Result<bool, FrameError> {
        match self.byte()? {
            0 => Ok(false),
            1 => Ok(true),
            _ => Err(FrameError::Field(name)),
        }
    }

    fn text(&mut self) -> Result<String, FrameError> {
        Ok(String::from_utf8_lossy(self.string()?).into_owned())
    }

    fn string(&mut self) -> Result<&'a [u8], FrameError> {
        let length = u16::from_be_bytes(self.array()?);
        self.take(usize::from(length))
    }

    fn byte(&mut self) -> Result<u8, FrameError> {
        self.array().map(|[byte]| byte)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], FrameError> {
        self.take(N)?.try_into().map_err(|_| FrameError::Truncated)
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], FrameError> {
        self.0.split_off(..count).ok_or(FrameError::Truncated)
    }
}
