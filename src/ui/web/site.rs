//! What each request is answered with.
//!
//! | Request | Answer |
//! |---|---|
//! | `GET /` and the page's other files | The file |
//! | `POST /join`, with `name` and `password` | The seat's key, or why not |
//! | `GET /events?key=` | A stream of `snapshot` and `beat`, or without the key one `lobby` |
//! | `POST /act`, with `key`, `id`, `revision` and `intent` | Nothing, or why it had no effect |
//! | `POST /here`, with `key` | Nothing: it is the page's answer to a beat |

use std::net::IpAddr;

use super::seat::{PageSeat, Turn};
use super::view::{self, Lobby};
use super::{files, join};
use crate::net::http::{Method, OwnNames, Request, Response, Status};
use crate::ui::controller::Coach;

/// Makes the coach that reviews a page's games.
pub type NewCoach = Box<dyn Fn() -> Box<dyn Coach> + Send>;

pub struct Site {
    names: OwnNames,
    lobby: Lobby,
    new_coach: NewCoach,
    /// The last page to join, until it leaves or someone else is seated.
    pub(super) seat: Option<PageSeat>,
}

pub(super) enum Answer<'a> {
    Respond(Response),
    Stream(&'a mut PageSeat),
}

impl Site {
    /// `machine` is this machine's name.
    pub fn new(machine: &str, lobby: Lobby, new_coach: NewCoach) -> Self {
        Self { names: OwnNames::new(machine), lobby, new_coach, seat: None }
    }

    pub(super) fn answer(
        &mut self,
        request: &Request,
        from: IpAddr,
        turn: &mut Turn,
    ) -> Answer<'_> {
        if let Err(refusal) = self.names.check(request) {
            return Answer::Respond(refusal);
        }
        let Request { method, path, form, .. } = request;
        if (*method, path.as_str()) == (Method::Post, "/join") {
            return Answer::Respond(match join::join(form, from, (self.new_coach)(), turn) {
                Ok((seat, key)) => {
                    self.seat = Some(seat);
                    Response::text(Status::Ok, &key)
                }
                Err(why) => Response::text(Status::Forbidden, &why),
            });
        }
        let mut seat = self.seat.as_mut().filter(|seat| seat.has_key(&form.get("key")));
        if let Some(seat) = &mut seat {
            seat.note_presence(turn.now);
        }
        Answer::Respond(match (method, path.as_str(), seat) {
            (Method::Get, "/events", Some(seat)) => return Answer::Stream(seat),
            (Method::Get, "/events", None) => {
                Response::new("text/event-stream", &view::lobby(&self.lobby, ""))
            }
            (Method::Get | Method::Head, path, _) => files::get(path),
            (Method::Post, "/act", Some(seat)) => seat.act(form, turn),
            (Method::Post, "/here", Some(_)) => Response::text(Status::Ok, ""),
            (Method::Post, "/act" | "/here", None) => {
                Response::text(Status::Forbidden, "This page no longer has the seat.")
            }
            (Method::Post, ..) => files::not_found(),
        })
    }

    pub(super) fn serve(&mut self, turn: &mut Turn) {
        if let Some(seat) = &mut self.seat {
            seat.serve(turn, &self.lobby);
        }
        self.seat.take_if(|seat| seat.has_ended());
    }
}
