//! A connection to the host that has no seat yet.
//!
//! Only a Hello that follows a good handshake reaches the session, so strangers cannot disturb a
//! game.

use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use log::info;
use mio::event::Event;

use super::link::{LINGER, Link};
use super::peer::Peer;
use super::stream::Stream;
use crate::proto::{
    ByeReason, Channel, Credentials, Message, ProtocolError, PublicKey, Received, Rejection,
};
use crate::session::{Guesses, HANDSHAKE_TIME, LinkError, SeatTaken, Session};

pub struct Caller {
    from: SocketAddr,
    expires: Instant,
    stage: Stage,
}

enum Stage {
    /// Its first byte has not come. A frame begins with the high byte of a short length, and HTTP
    /// with a capital letter.
    Unsorted(Stream),
    /// The key is known once the handshake is done, and then the Hello is due.
    Greeting(Box<Link>, Option<PublicKey>),
    /// It has had its answer, and is given time to read it.
    Closing(Stream),
}

/// What became of a caller in one turn.
pub enum Outcome {
    Waiting(Caller),
    Seated(Box<Link>),
    Http(Stream, SocketAddr),
    Dropped,
}

/// What the host judges its callers by.
pub struct Door {
    pub credentials: Credentials,
    pub guesses: Guesses,
}

impl Caller {
    pub fn new(stream: Stream, from: SocketAddr, now: Instant) -> Self {
        Self { from, expires: now + HANDSHAKE_TIME, stage: Stage::Unsorted(stream) }
    }

    /// Sends what is queued on `stream`, and closes it in good order.
    pub fn closing(mut stream: Stream, from: SocketAddr, now: Instant) -> Outcome {
        stream.finish();
        Self { from, expires: now + LINGER, stage: Stage::Closing(stream) }.linger(now)
    }

    pub fn mark(&mut self, event: &Event) {
        match &mut self.stage {
            Stage::Unsorted(stream) | Stage::Closing(stream) => stream.mark(event),
            Stage::Greeting(link, _) => link.mark(event),
        }
    }

    /// When it next needs serving.
    pub fn deadline(&self, now: Instant) -> Instant {
        let is_readable = match &self.stage {
            Stage::Unsorted(stream) | Stage::Closing(stream) => stream.is_readable(),
            Stage::Greeting(link, _) => link.is_readable(),
        };
        if is_readable { now } else { self.expires }
    }

    /// Whether serving it may take a step of the handshake, which is the costly part.
    pub const fn is_opening(&self) -> bool {
        !matches!(self.stage, Stage::Closing(_))
    }

    pub fn serve(self, door: &mut Door, session: &mut Session, now: Instant) -> Outcome {
        let Self { from, expires, stage } = self;
        match stage {
            Stage::Unsorted(mut stream) => match stream.peek() {
                Ok(None) => Self { from, expires, stage: Stage::Unsorted(stream) }.wait(now),
                Ok(Some(b'A'..=b'Z')) => Outcome::Http(stream, from),
                Ok(Some(_)) => match Link::new(stream, Channel::host(door.credentials.clone())) {
                    Ok(link) => {
                        Self { from, expires, stage: Stage::Greeting(Box::new(link), None) }
                            .serve(door, session, now)
                    }
                    Err(_) => Outcome::Dropped,
                },
                Err(_) => Outcome::Dropped,
            },
            Stage::Greeting(mut link, mut key) => {
                match greet(&mut link, &mut key, from.ip(), door, session, now) {
                    Greeting::Unfinished => {
                        link.flush();
                        Self { from, expires, stage: Stage::Greeting(link, key) }.wait(now)
                    }
                    Greeting::Admitted => Outcome::Seated(link),
                    Greeting::Refused => Self::closing(link.into_stream(), from, now),
                }
            }
            Stage::Closing(_) => Self { from, expires, stage }.linger(now),
        }
    }

    fn linger(mut self, now: Instant) -> Outcome {
        if let Stage::Closing(stream) = &mut self.stage
            && stream.flush().and_then(|()| stream.discard()).is_err()
        {
            return Outcome::Dropped;
        }
        self.wait(now)
    }

    fn wait(self, now: Instant) -> Outcome {
        if now < self.expires { Outcome::Waiting(self) } else { Outcome::Dropped }
    }
}

enum Greeting {
    Unfinished,
    Admitted,
    /// Any answer is queued on the link.
    Refused,
}

/// Takes the handshake and the Hello as far as the caller's bytes go.
fn greet(
    link: &mut Link,
    key: &mut Option<PublicKey>,
    from: IpAddr,
    door: &mut Door,
    session: &mut Session,
    now: Instant,
) -> Greeting {
    if key.is_none() && !door.guesses.allows(from, now) {
        info!("refusing {from}: too many wrong passwords");
        link.refuse(Rejection::TooManyGuesses);
        return Greeting::Refused;
    }
    link.receive();
    while let Some(received) = link.poll_received() {
        match (received, *key) {
            (Ok(Received::Secured(proved)), _) => {
                *key = Some(proved);
                continue;
            }
            // It may have waited out its ten seconds while this process was stopped.
            (Ok(_), _) if link.is_exhausted() => info!("dropping {from}: it has given up"),
            (Ok(Received::Message(Message::Hello(hello))), Some(key)) => {
                match session.admit(&hello, key, now) {
                    Ok(()) => return Greeting::Admitted,
                    Err(SeatTaken) => link.send(&Message::Bye(ByeReason::Busy)),
                }
            }
            (Ok(_), _) => info!("dropping {from}: no Hello"),
            (Err(error), _) => {
                info!("dropping {from}: {error:?}");
                let wrong = LinkError::Protocol(ProtocolError::Refused(Rejection::WrongPassword));
                if error == wrong {
                    door.guesses.count_wrong(from, now);
                }
            }
        }
        return Greeting::Refused;
    }
    Greeting::Unfinished
}
