//! Puts the right player in this end's seat, and runs its reactor to the end.

use std::env;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Duration;

use mio::{Poll, Waker};
use signal_hook::low_level::emulate_default_handler;

use super::hosting::Invitation;
use super::options::SeatOptions;
use super::{Error, identity};
use crate::board::Shape;
use crate::computer::{Bot, Hints, Level, Narrated, Strength, Thinker};
use crate::console::{Attendance, Console};
use crate::door::Door;
use crate::player::Player;
use crate::proto::Password;
use crate::reactor::{self, Exit, Reactor};
use crate::session::{Ending, Session};
use crate::text::{Keyboard, Narrator, Palette, Text};
use crate::{terminal, wording};

/// What a player needs to know of how the game came about.
pub struct Occasion {
    pub first_shape: Shape,
    pub solo: bool,
    /// The options that the command to continue a game keeps.
    pub kept_options: String,
    /// For a guest, what it is joining.
    pub host: String,
    /// For a host, how it can be joined.
    pub invitation: Option<Invitation>,
}

/// All that hosting and joining have in common, ready before any port is opened.
pub struct Seating<'a> {
    options: &'a SeatOptions,
    pub name: String,
    pub password: Password,
    pub strength: Strength,
    pub poll: Poll,
    pub waker: Arc<Waker>,
    pub console: Console,
    palette: Palette,
    keyboard: Keyboard,
}

impl<'a> Seating<'a> {
    pub fn new(options: &'a SeatOptions) -> Result<Self, Error> {
        let password = identity::password(options.password.as_deref()).map_err(Error::Usage)?;
        let name = options.name.clone().unwrap_or_else(identity::login_name);
        let think = Duration::from_millis(options.think.into());
        let seed = options.seed.unwrap_or_else(|| fastrand::u64(..));
        let strength = Strength { level: options.level, think, seed };

        let palette = palette(options.plain);
        let (keyboard, attendance) = match (options.bot, io::stdin().is_terminal()) {
            (true, _) => (Keyboard::Absent, Attendance::Unattended),
            (_, false) => (Keyboard::script(), Attendance::Lines),
            _ if palette == Palette::Plain || options.gui => {
                (Keyboard::cooked(), Attendance::Lines)
            }
            _ => (Keyboard::editor(), Attendance::Keys),
        };
        let (poll, waker) = reactor::new_poll()?;
        let console = Console::open(attendance, poll.registry())?;
        Ok(Self { options, name, password, strength, poll, waker, console, palette, keyboard })
    }

    pub fn play(
        self,
        session: Session,
        door: Box<dyn Door>,
        occasion: Occasion,
    ) -> Result<(), Error> {
        let Self { options, strength, poll, waker, console, palette, keyboard, .. } = self;
        let thinker =
            |level: Level| Thinker::new(Strength { level, ..strength }, Arc::clone(&waker));
        let hints = occasion.solo.then(|| Hints::new(thinker(Level::Hard)));
        let marks = options.marks.clone().unwrap_or_default();

        let narrator = Narrator::new(palette, marks, terminal::size(), occasion.kept_options);
        let text = Text::new(keyboard, narrator, occasion.first_shape, hints);
        let player: Box<dyn Player + Send> = if options.bot {
            let bot = Bot { thinker: thinker(strength.level), games: options.games };
            Box::new(Narrated { bot, narrator: text })
        } else {
            Box::new(text)
        };
        conclude(Reactor::new(poll, session, player, door, Some(console)).run()?, &occasion.host)
    }
}

fn palette(plain: bool) -> Palette {
    if plain
        || !io::stdout().is_terminal()
        || env::var_os("TERM").is_some_and(|term| term == "dumb")
    {
        Palette::Plain
    } else if env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        Palette::Monochrome
    } else {
        Palette::Colour
    }
}

fn conclude(exit: Exit, host: &str) -> Result<(), Error> {
    match exit {
        Exit::Ended(Ending::Left | Ending::PeerLeft) => Ok(()),
        Exit::Ended(Ending::Failed(failure)) => {
            Err(Error::Failed(wording::failure(&failure, host)))
        }
        // Dying by the signal, and not merely with its code, lets a shell's loop stop too.
        Exit::Signal(signal) => Ok(emulate_default_handler(signal)?),
    }
}
