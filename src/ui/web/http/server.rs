//! The connections whose request is arriving, or whose response is leaving.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::mem;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use http::Method;
use log::{debug, info};
use mio::event::Event;

use super::request::{Request, RequestError};
use super::response::Response;
use crate::net::Stream;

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
    pub stream: Stream,
}

struct Connection {
    stream: Stream,
    from: IpAddr,
    expires: Instant,
    /// What has come of the request, or `None` once it has been answered.
    received: Option<Vec<u8>>,
}

impl Server {
    pub fn adopt(&mut self, stream: Stream, from: IpAddr, now: Instant) {
        let received = Some(Vec::new());
        self.keep(Connection { stream, from, expires: now + TIME_LIMIT, received });
    }

    pub fn mark(&mut self, event: &Event) {
        for connection in &mut self.connections {
            connection.stream.mark(event);
        }
    }

    /// Does what can be done without blocking, and returns the requests that are now whole.
    pub fn serve(&mut self, now: Instant) -> Vec<Exchange> {
        let mut exchanges = Vec::new();
        for mut connection in mem::take(&mut self.connections) {
            match connection.serve(now) {
                Ok(None) => self.connections.push_back(connection),
                Ok(Some(request)) => {
                    let Connection { stream, from, .. } = connection;
                    debug!("{from} asks {} {:?}", request.method, request.path);
                    exchanges.push(Exchange { request, from, stream });
                }
                Err(error) => debug!("closing HTTP from {}: {error}", connection.from),
            }
        }
        exchanges
    }

    pub fn respond(&mut self, exchange: Exchange, response: &Response, now: Instant) {
        let Exchange { request, from, stream } = exchange;
        let mut connection = Connection { stream, from, expires: now + TIME_LIMIT, received: None };
        let body = if request.method == Method::HEAD { "" } else { &response.body };
        connection.answer(&response.head(), body);
        if connection.serve(now).is_ok() {
            self.keep(connection);
        }
    }

    /// When to serve again even if the poll reports nothing.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let due = |one: &Connection| if one.stream.is_readable() { now } else { one.expires };
        self.connections.iter().map(due).min()
    }

    /// The oldest connection makes room, so that slow callers cannot shut the player out.
    fn keep(&mut self, connection: Connection) {
        if self.connections.len() == MAX_CONNECTIONS
            && let Some(mut oldest) = self.connections.pop_front()
            && oldest.received.is_some()
        {
            oldest.refuse(RequestError::Crowded);
            // It is closed whether or not the refusal could be sent.
            let _ = oldest.stream.flush();
        }
        self.connections.push_back(connection);
    }
}

impl Connection {
    /// An error means that the connection is finished.
    fn serve(&mut self, now: Instant) -> io::Result<Option<Request>> {
        if let Some(received) = &mut self.received {
            // A caller may shut down its own half as soon as it has sent the request.
            let still_open = self.stream.receive(received);
            match Request::parse(received) {
                Ok(Some(request)) => return Ok(Some(request)),
                Ok(None) if now < self.expires => return still_open.map(|()| None),
                Ok(None) => self.refuse(RequestError::TooSlow),
                Err(error) => self.refuse(error),
            }
        }
        self.stream.flush()?;
        self.stream.discard()?;
        if now < self.expires { Ok(None) } else { Err(ErrorKind::TimedOut.into()) }
    }

    fn refuse(&mut self, error: RequestError) {
        info!("refusing HTTP from {}: {error}", self.from);
        let refusal = Response::from(error);
        self.answer(&refusal.head(), &refusal.body);
    }

    fn answer(&mut self, head: &str, body: &str) {
        self.received = None;
        self.stream.queue(head.as_bytes());
        self.stream.queue(body.as_bytes());
        self.stream.finish();
    }
}
