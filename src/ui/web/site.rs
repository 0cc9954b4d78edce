//! What each request is answered with.
//!
//! | Request | Answer |
//! |---|---|
//! | `GET` of the page or one of its files | The file |
//! | `POST state`, with `after` | The match or the lobby, once its tag is no longer `after` |
//! | `POST join`, with `name` and `code` | Nothing, or why the seat is refused |
//! | `POST act`, with `intent`, `id`, `seat` and `revision` | Nothing, or why it had no effect |
//!
//! Every POST carries the page's `secret`. It is never in a URL, where a proxy would log it.

use std::borrow::Cow;
use std::net::IpAddr;
use std::time::Instant;

use http::{Method, StatusCode};
use mio::event::Event;

use super::files;
use super::http::{Exchange, Form, Request, Response, Server};
use super::lobby::{Computer, JoinError, Lobby};
use super::origin::OwnNames;
use super::polls::{Poll, Polls};
use super::seat::{NewCoach, PageSeat, Turn};
use super::secret::Secret;
use crate::proto::MAX_NAME;
use crate::session::{Session, Vacancy, printable};

pub struct Site {
    names: OwnNames,
    lobby: Lobby,
    new_coach: NewCoach,
    pub(super) server: Server,
    polls: Polls,
    /// The last page to join, until someone else is seated.
    pub(super) seat: Option<PageSeat>,
}

pub(super) enum Answer {
    Now(Response),
    /// The request is a long poll, from the page that has this secret.
    Later(Secret),
}

impl Site {
    pub fn new(names: OwnNames, lobby: Lobby, new_coach: NewCoach) -> Self {
        Self {
            names,
            lobby,
            new_coach,
            server: Server::default(),
            polls: Polls::default(),
            seat: None,
        }
    }

    pub(super) fn mark(&mut self, event: &Event) {
        self.server.mark(event);
        self.polls.mark(event);
    }

    pub(super) fn serve(&mut self, turn: &mut Turn) {
        for exchange in self.server.serve(turn.now) {
            match self.answer(&exchange.request, exchange.from, turn) {
                Answer::Now(response) => self.server.respond(exchange, &response, turn.now),
                Answer::Later(secret) => self.hold(exchange, secret, turn.now),
            }
        }
        let closed = self.polls.drop_closed();
        if let Some(seat) = &mut self.seat {
            // The 30 seconds run from the closing of a tab.
            if closed.contains(&seat.secret) && !seat.is_away() {
                seat.note_presence(turn.now);
            }
            seat.serve(turn);
        }
        let state_for = |secret| match &self.seat {
            Some(seat) if seat.secret == secret && seat.is_vacated(turn.host) => {
                Some(Cow::Owned(self.lobby.state(turn.host, &seat.farewell().unwrap_or_default())))
            }
            Some(seat) if seat.secret == secret => seat.state().map(Cow::Borrowed),
            _ => Some(Cow::Owned(self.lobby.state(turn.host, ""))),
        };
        self.polls.answer(state_for, &mut self.server, turn.now);
    }

    pub(super) fn deadline(&self, now: Instant) -> Option<Instant> {
        let seat = self.seat.as_ref().and_then(|seat| seat.deadline(now));
        [self.server.deadline(now), self.polls.deadline(now), seat].into_iter().flatten().min()
    }

    pub(super) fn answer(&mut self, request: &Request, from: IpAddr, turn: &mut Turn) -> Answer {
        if let Err(why) = self.names.check(request) {
            return Answer::Now(Response::text(StatusCode::FORBIDDEN, why));
        }
        // Only the last segment counts, since a proxy may or may not strip the path that it serves.
        let name = request.path.rsplit('/').next().unwrap_or_default();
        let not_found = || Response::text(StatusCode::NOT_FOUND, "There is nothing here.");
        if request.method != Method::POST {
            return Answer::Now(files::get(name).unwrap_or_else(not_found));
        }
        let form = &request.form;
        let Some(secret) = form.parse("secret") else {
            return Answer::Now(Response::text(StatusCode::BAD_REQUEST, "Please reload the page."));
        };
        self.welcome_back(secret, turn);
        let seat = self.seat.as_mut();
        let seat = seat.filter(|seat| seat.secret == secret && !seat.is_vacated(turn.host));
        Answer::Now(match (name, seat) {
            ("state", seat) => {
                if let Some(seat) = seat {
                    seat.note_seen(&form.get("after"));
                }
                return Answer::Later(secret);
            }
            // The reply to its first Join was late or lost.
            ("join", Some(_)) => Response::empty(),
            ("join", None) => match self.join(secret, form, from, turn) {
                Ok(()) => Response::empty(),
                Err(why) => Response::text(StatusCode::FORBIDDEN, why),
            },
            ("act", Some(seat)) => seat.act(form, turn),
            ("act", None) => Response::text(StatusCode::FORBIDDEN, "This page has no seat."),
            _ => not_found(),
        })
    }

    fn hold(&mut self, exchange: Exchange, secret: Secret, now: Instant) {
        let after = exchange.request.form.get("after").into();
        let seated = self.seat.as_ref().map(|seat| seat.secret);
        self.polls.hold(
            Poll { exchange, secret, after, since: now },
            seated,
            &mut self.server,
            now,
        );
    }

    /// Any request puts a page back in a match that is kept for it, even one that the host has
    /// resumed. It needs no code for that, since its key was seated before.
    fn welcome_back(&mut self, secret: Secret, turn: &mut Turn) {
        let is_kept = |host: &Session| host.has_match_of(&secret.key());
        if let Some(seat) = &mut self.seat
            && seat.secret == secret
        {
            if seat.is_away() && !is_kept(turn.host) && !turn.host.is_closing() {
                self.seat = None;
            } else {
                seat.note_presence(turn.now);
            }
        } else if turn.host.vacancy() == Vacancy::Held
            && is_kept(turn.host)
            && let Some(view) = turn.host.view()
        {
            let name = view.their_name.clone();
            // A seat that is held for this key is never refused to it.
            let _ = self.take_seat(secret, name, turn);
        }
    }

    fn join(
        &mut self,
        secret: Secret,
        form: &Form,
        from: IpAddr,
        turn: &mut Turn,
    ) -> Result<(), JoinError> {
        if self.lobby.code.is_some() && !turn.guesses.allows(from, turn.now) {
            return Err(JoinError::TooManyGuesses);
        }
        let checked = self.lobby.check_code(&form.get("code"));
        if checked == Err(JoinError::WrongCode) {
            turn.guesses.count_wrong(from, turn.now);
        }
        checked?;
        let name = printable(form.get("name").trim(), usize::MAX);
        if name.chars().count() > MAX_NAME {
            return Err(JoinError::NameTooLong);
        }
        self.take_seat(secret, name, turn)
    }

    fn take_seat(
        &mut self,
        secret: Secret,
        name: String,
        turn: &mut Turn,
    ) -> Result<(), JoinError> {
        let note = self.lobby.computer.map(Computer::label).unwrap_or_default();
        let seat = PageSeat::take(secret, name, note, &self.new_coach, turn);
        self.seat = Some(seat.ok_or(JoinError::Busy)?);
        Ok(())
    }
}
