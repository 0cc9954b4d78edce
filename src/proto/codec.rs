//! Messages to bytes and back: a type byte, then the fields. Numbers are big-endian.

use super::{ByeReason, Counts, FrameError, Hello, Message, Profile, Ticket, Welcome};
use crate::board::{Board, Mark, Shape, Square};
use crate::game::{Action, Offer, Score, Seat};
use crate::record::{MatchId, Record};

const HELLO: u8 = 0x10;
const WELCOME: u8 = 0x11;
const RESUMED: u8 = 0x12;
const MOVE: u8 = 0x13;
const CONCEDE: u8 = 0x14;
const OFFER: u8 = 0x15;
const ANSWER: u8 = 0x16;
const CHAT: u8 = 0x17;
const RECEIPT: u8 = 0x18;
const BYE: u8 = 0x19;

const NEW_GAME: u8 = 1;
const TAKEBACK: u8 = 2;

pub fn encode(message: &Message) -> Vec<u8> {
    let mut out = Writer(Vec::new());
    match message {
        Message::Hello(Hello { profile, ticket, welcomes, received, keeps_name }) => {
            out.byte(HELLO).profile(profile).bytes(&ticket.0).number(*welcomes);
            out.counts(*received).flag(*keeps_name)
        }
        Message::Welcome(Welcome { profile, stays, returning, id, record }) => {
            out.byte(WELCOME).profile(profile).flag(*stays).flag(*returning);
            out.bytes(&id.0).record(record)
        }
        Message::Resumed(received) => out.byte(RESUMED).counts(*received),
        Message::Action(Action::Move(square)) => out.byte(MOVE).square(*square),
        Message::Action(Action::Concede) => out.byte(CONCEDE),
        Message::Action(Action::Offer { step, offer }) => {
            out.byte(OFFER).number(*step).offer(*offer)
        }
        Message::Action(Action::Answer(yes)) => out.byte(ANSWER).flag(*yes),
        Message::Chat(text) => out.byte(CHAT).text(text),
        Message::Receipt(chats) => out.byte(RECEIPT).number(*chats),
        Message::Bye(reason) => out.byte(BYE).bye_reason(*reason),
    };
    out.0
}

/// Bytes after the last field are ignored.
pub fn decode(bytes: &[u8]) -> Result<Message, FrameError> {
    let mut fields = Reader(bytes);
    Ok(match fields.byte()? {
        HELLO => Message::Hello(Hello {
            profile: fields.profile()?,
            ticket: Ticket(fields.array()?),
            welcomes: fields.number()?,
            received: fields.counts()?,
            keeps_name: fields.flag()?,
        }),
        WELCOME => Message::Welcome(Welcome {
            profile: fields.profile()?,
            stays: fields.flag()?,
            returning: fields.flag()?,
            id: MatchId(fields.array()?),
            record: fields.record()?,
        }),
        RESUMED => Message::Resumed(fields.counts()?),
        MOVE => Message::Action(Action::Move(fields.square()?)),
        CONCEDE => Message::Action(Action::Concede),
        OFFER => Message::Action(Action::Offer { step: fields.number()?, offer: fields.offer()? }),
        ANSWER => Message::Action(Action::Answer(fields.flag()?)),
        CHAT => Message::Chat(fields.text()?),
        RECEIPT => Message::Receipt(fields.number()?),
        BYE => Message::Bye(fields.bye_reason()?),
        unknown => return Err(FrameError::UnknownType(unknown)),
    })
}

struct Writer(Vec<u8>);

impl Writer {
    fn record(&mut self, Record { x, start, moves, conceded, score }: &Record) -> &mut Self {
        self.game(start.shape(), *x);
        for square in start.shape().squares() {
            self.byte(match start.mark_at(square) {
                None => 0,
                Some(Mark::X) => 1,
                Some(Mark::O) => 2,
            });
        }
        self.length(moves.len());
        for &square in moves {
            self.square(square);
        }
        self.flag(*conceded);
        for games in [score.host, score.guest, score.ties] {
            self.number(games.try_into().unwrap_or(u32::MAX));
        }
        self
    }

    fn offer(&mut self, offer: Offer) -> &mut Self {
        match offer {
            Offer::NewGame { shape, x } => self.byte(NEW_GAME).game(shape, x),
            Offer::Takeback => self.byte(TAKEBACK),
        }
    }

    fn bye_reason(&mut self, reason: ByeReason) -> &mut Self {
        self.byte(match reason {
            ByeReason::Quit => 0,
            ByeReason::Interrupted => 1,
            ByeReason::Busy => 2,
            ByeReason::Violation => 3,
        })
    }

    /// A board, and who is X on it.
    fn game(&mut self, shape: Shape, x: Seat) -> &mut Self {
        self.bytes(&[shape.columns(), shape.rows(), shape.line()]).flag(x == Seat::Guest)
    }

    fn profile(&mut self, profile: &Profile) -> &mut Self {
        self.text(&profile.name).flag(profile.is_bot)
    }

    fn counts(&mut self, counts: Counts) -> &mut Self {
        self.number(counts.actions).number(counts.chats)
    }

    fn square(&mut self, square: Square) -> &mut Self {
        self.bytes(&[square.column, square.row])
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.length(text.len()).bytes(text.as_bytes())
    }

    fn length(&mut self, length: usize) -> &mut Self {
        self.bytes(&(length as u16).to_be_bytes())
    }

    fn number(&mut self, number: u32) -> &mut Self {
        self.bytes(&number.to_be_bytes())
    }

    fn flag(&mut self, flag: bool) -> &mut Self {
        self.byte(flag.into())
    }

    fn byte(&mut self, byte: u8) -> &mut Self {
        self.bytes(&[byte])
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }
}

/// What is still unread of one message.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn record(&mut self) -> Result<Record, FrameError> {
        let (shape, x) = self.game()?;
        let start = self.position(shape)?;
        let moves = (0..self.length()?).map(|_| self.square()).collect::<Result<_, _>>()?;
        let conceded = self.flag()?;
        let score = Score::new(self.number()?.into(), self.number()?.into(), self.number()?.into());
        Ok(Record { x, start, moves, conceded, score })
    }

    /// A position that play can reach, and go on from.
    fn position(&mut self, shape: Shape) -> Result<Board, FrameError> {
        let cells = self.take(shape.area())?.iter().map(|cell| match cell {
            0 => Ok(None),
            1 => Ok(Some(Mark::X)),
            2 => Ok(Some(Mark::O)),
            _ => Err(FrameError::Field("position")),
        });
        match Board::from_cells(shape, cells.collect::<Result<_, _>>()?) {
            Ok(board) if board.outcome().is_none() => Ok(board),
            _ => Err(FrameError::Field("position")),
        }
    }

    fn offer(&mut self) -> Result<Offer, FrameError> {
        match self.byte()? {
            NEW_GAME => self.game().map(|(shape, x)| Offer::NewGame { shape, x }),
            TAKEBACK => Ok(Offer::Takeback),
            _ => Err(FrameError::Field("offer")),
        }
    }

    fn bye_reason(&mut self) -> Result<ByeReason, FrameError> {
        match self.byte()? {
            0 => Ok(ByeReason::Quit),
            1 => Ok(ByeReason::Interrupted),
            2 => Ok(ByeReason::Busy),
            3 => Ok(ByeReason::Violation),
            _ => Err(FrameError::Field("reason")),
        }
    }

    fn game(&mut self) -> Result<(Shape, Seat), FrameError> {
        let [columns, rows, line] = self.array()?;
        let shape = Shape::new(columns, rows, line).map_err(|_| FrameError::Field("board"))?;
        Ok((shape, if self.flag()? { Seat::Guest } else { Seat::Host }))
    }

    fn profile(&mut self) -> Result<Profile, FrameError> {
        Ok(Profile { name: self.text()?, is_bot: self.flag()? })
    }

    fn counts(&mut self) -> Result<Counts, FrameError> {
        Ok(Counts { actions: self.number()?, chats: self.number()? })
    }

    fn square(&mut self) -> Result<Square, FrameError> {
        self.array().map(|[column, row]| Square { column, row })
    }

    fn text(&mut self) -> Result<String, FrameError> {
        let length = self.length()?;
        Ok(String::from_utf8_lossy(self.take(length)?).into_owned())
    }

    fn length(&mut self) -> Result<usize, FrameError> {
        self.array().map(u16::from_be_bytes).map(usize::from)
    }

    fn number(&mut self) -> Result<u32, FrameError> {
        self.array().map(u32::from_be_bytes)
    }

    fn flag(&mut self) -> Result<bool, FrameError> {
        match self.byte()? {
            0 => Ok(false),
            1 => Ok(true),
            _ => Err(FrameError::Field("flag")),
        }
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
