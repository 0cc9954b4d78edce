//! What a page without a seat is shown, and why its Join may fail.

use serde::Serialize;
use subtle::ConstantTimeEq;
use thiserror::Error;

use super::polls::State;
use crate::computer::Level;
use crate::proto::MAX_NAME;
use crate::session::{Session, Vacancy};

/// Anyone who can reach the port sees this, but for the code.
#[derive(Clone, Debug, Default)]
pub struct Lobby {
    /// The name given with `--name`. A login name must not go here.
    pub host_name: Option<String>,
    /// What plays the host's seat, if no person does.
    pub computer: Option<Computer>,
    /// What a page must present to be seated.
    pub code: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub enum Computer {
    Own(Level),
    Engine,
}

impl Computer {
    /// Short enough to go under the host's name on a phone.
    pub(super) fn label(self) -> String {
        match self {
            Self::Own(level) => format!("{level} bot"),
            Self::Engine => "bot".into(),
        }
    }

    fn introduction(self) -> String {
        match self {
            Self::Own(level) => format!("You will play the computer, level {level}."),
            Self::Engine => "You will play the computer.".into(),
        }
    }
}

/// Worded for a phone, where advice about options is no use.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum JoinError {
    #[error("That is too long: a name is limited to {MAX_NAME} characters.")]
    NameTooLong,
    #[error("This game needs the host's full link, with the code after its #.")]
    NoCode,
    #[error("That code is wrong. Ask the host for the full link.")]
    WrongCode,
    #[error("Too many wrong codes. In a minute, try again with the host's full link.")]
    TooManyGuesses,
    #[error("There is a game in progress. Try again when the seat is free.")]
    Busy,
}

/// The `Lobby` of `page/lobby.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LobbyView<'a> {
    status: String,
    detail: String,
    farewell: &'a str,
    needs_code: String,
}

impl Lobby {
    pub fn check_code(&self, given: &str) -> Result<(), JoinError> {
        match &self.code {
            None => Ok(()),
            Some(_) if given.is_empty() => Err(JoinError::NoCode),
            Some(code) if code.as_bytes().ct_eq(given.as_bytes()).into() => Ok(()),
            Some(_) => Err(JoinError::WrongCode),
        }
    }

    /// `farewell` is for a player who has just left.
    pub fn state(&self, host: &Session, farewell: &str) -> State {
        let name = self.host_name.as_deref().unwrap_or("The host");
        let (status, detail) = match host.vacancy() {
            _ if host.is_closing() => (format!("{name} has left"), String::new()),
            Vacancy::Open => (
                format!("{name} invites you to a game"),
                self.computer.map(Computer::introduction).unwrap_or_default(),
            ),
            Vacancy::Held => (
                "The seat is held".into(),
                "Its player is away. This page will say when it is free.".into(),
            ),
            Vacancy::Taken => (
                "There is a game in progress".into(),
                "This page will say when the seat is free.".into(),
            ),
        };
        let needs_code = self.check_code("").err().map(|why| why.to_string()).unwrap_or_default();
        State::new("lobby", &LobbyView { status, detail, farewell, needs_code })
    }
}
