//! The connections whose request is arriving, or whose response is leaving.

use std::collections::VecDeque;
use std::io;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use log::{debug, info};
use mio::event::Event;

use super::request::{Method, Request};
use super::response::{Response, Status};
use super::socket::Socket;

pub(super) const MAX_CONNECTIONS: usize = 64;
/// How long a request may take to arrive, and again its response to leave.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Server {
    /// Oldest first.
    connections: VecDeque<Connection>,
}

/// A request, and the connection that waits for its answer.
pub struct Exchange {
    pub request: Request,
    pub from: IpAddr,
    pub(super) socket: Socket,
}

struct Connection {
    socket: Socket,
    from: IpAddr,
    deadline: Instant,
    stage: Stage,
}

enum Stage {
    Reading(Vec<u8>),
    Writing,
    /// Closing a socket that has unread data resets the connection, and a reset can overtake the
    /// response. So the other end closes first.
    Draining,
}

impl Server {
    /// Takes over a connection that is registered for reading and writing.
    pub fn adopt(&mut self, stream: socket2::Socket, from: IpAddr, now: Instant) {
        let (socket, stage) = (Socket::new(stream), Stage::Reading(Vec::new()));
        self.keep(Connection { socket, from, deadline: now + TIME_LIMIT, stage });
    }

    pub fn mark(&mut self, event: &Event) {
        for connection in &mut self.connections {
            connection.socket.mark(event);
        }
    }

    /// Does what can be done without blocking, and gives the requests that are now whole.
    pub fn serve(&mut self, now: Instant) -> Vec<Exchange> {
        let mut exchanges = Vec::new();
        for _ in 0..self.connections.len() {
            let Some(mut connection) = self.connections.pop_front() else { break };
            match connection.serve(now) {
                Ok(None) => self.connections.push_back(connection),
                Ok(Some(request)) => {
                    let Connection { socket, from, .. } = connection;
                    debug!("{from} asks {:?} {:?}", request.method, request.path);
                    exchanges.push(Exchange { request, from, socket });
                }
                Err(error) => debug!("closing HTTP from {}: {error}", connection.from),
            }
        }
        exchanges
    }

    pub fn respond(&mut self, exchange: Exchange, response: &Response, now: Instant) {
        let Exchange { request, from, mut socket } = exchange;
        socket.unsent = response.head().into_bytes();
        if request.method != Method::Head {
            socket.unsent.extend(response.body.as_bytes());
        }
        let mut connection =
            Connection { socket, from, deadline: now + TIME_LIMIT, stage: Stage::Writing };
        if connection.serve(now).is_ok() {
            self.keep(connection);
        }
    }

    /// When to serve again even if the poll reports nothing.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let deadline = |connection: &Connection| match connection.stage {
            Stage::Reading(_) | Stage::Draining if connection.socket.readable => now,
            _ => connection.deadline,
        };
        self.connections.iter().map(deadline).min()
    }

    /// Frees a descriptor, and tells whether there was one to free.
    pub fn drop_oldest(&mut self) -> bool {
        self.connections.pop_front().is_some()
    }

    /// The oldest connection makes room, so that those who dawdle cannot shut the player out.
    fn keep(&mut self, connection: Connection) {
        if self.connections.len() == MAX_CONNECTIONS
            && let Some(mut oldest) = self.connections.pop_front()
            && let Stage::Reading(_) = oldest.stage
        {
            info!("{MAX_CONNECTIONS} HTTP connections; refusing the oldest");
            let limit = "Too many connections: the limit is 64.\n";
            oldest.refuse(&Response::text(Status::ServiceUnavailable, limit));
            // It is closed whether or not the refusal could be sent.
            let _ = oldest.socket.flush();
        }
        self.connections.push_back(connection);
    }
}

impl Connection {
    /// An error means that the connection is finished.
    fn serve(&mut self, now: Instant) -> io::Result<Option<Request>> {
        if let Stage::Reading(received) = &mut self.stage {
            self.socket.receive(received)?;
            match Request::parse(received) {
                Ok(Some(request)) => return Ok(Some(request)),
                Ok(None) if now < self.deadline => {}
                Ok(None) => {
                    let limit = "A request must arrive within 10 seconds.\n";
                    self.refuse(&Response::text(Status::RequestTimeout, limit));
                }
                Err(refusal) => self.refuse(&refusal),
            }
        }
        if let Stage::Writing = self.stage {
            self.socket.flush()?;
            if self.socket.unsent.is_empty() {
                self.socket.shut_down_writing()?;
                self.stage = Stage::Draining;
            }
        }
        if let Stage::Draining = self.stage {
            self.socket.discard()?;
        }
        if now < self.deadline { Ok(None) } else { Err(io::ErrorKind::TimedOut.into()) }
    }

    fn refuse(&mut self, refusal: &Response) {
        info!("refusing HTTP from {}: {}", self.from, refusal.body.trim_end());
        self.socket.unsent = (refusal.head() + &refusal.body).into_bytes();
        self.stage = Stage::Writing;
    }
}
