//! Puts the right player in this end's seat, and runs its reactor to the end.

use std::env;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Duration;

use mio::{Poll, Waker};
use signal_hook::low_level::emulate_default_handler;

use super::options::SeatOptions;
use super::{Error, identity};
use crate::computer::{Bot, Hints, Level, Narrated, Strength, Thinker};
use crate::console::{Attendance, Console};
use crate::door::Door;
use crate::marks::Marks;
use crate::player::Player;
use crate::proto::Password;
use crate::reactor::{self, Exit, Reactor};
use crate::session::{Ending, Session};
use crate::terminal;
use crate::text::{Keyboard, Narrator, Palette, Text};
use crate::wording::{self, Occasion};

/// What hosting and joining have in common.
pub struct Seating {
    pub name: String,
    pub password: Password,
    pub marks: Marks,
    pub strength: Strength,
    pub poll: Poll,
    pub waker: Arc<Waker>,
    pub console: Console,
}

/// What they do not.
pub struct Start {
    pub session: Session,
    pub door: Box<dyn Door>,
    pub occasion: Occasion,
}

/// Plays the match that `start` sets up.
pub fn play(
    options: &SeatOptions,
    start: impl FnOnce(&mut Seating) -> Result<Start, Error>,
) -> Result<(), Error> {
    let password = identity::password(options.password.as_deref()).map_err(Error::Usage)?;
    let prepare = |attendance: Attendance| -> Result<(Seating, Start), Error> {
        let mut seating = Seating::new(options, password, attendance)?;
        let start = start(&mut seating)?;
        Ok((seating, start))
    };
    if options.gui {
        #[cfg(feature = "gui")]
        return super::windowed::play(|| prepare(Attendance::Lines));
        #[cfg(not(feature = "gui"))]
        return Err(Error::Usage(
            "this build has no window. For --gui, build or install with: --features gui".into(),
        ));
    }

    let palette = palette(options.plain);
    let (keyboard, attendance) = match (options.bot, io::stdin().is_terminal()) {
        (true, _) => (Keyboard::Absent, Attendance::Unattended),
        (_, false) => (Keyboard::script(), Attendance::Lines),
        _ if palette == Palette::Plain => (Keyboard::cooked(), Attendance::Lines),
        _ => (Keyboard::editor(), Attendance::Keys),
    };
    let (seating, Start { session, door, occasion }) = prepare(attendance)?;
    let narrator = Narrator::new(
        palette,
        seating.marks.clone(),
        terminal::size(),
        occasion.kept_options.clone(),
    );
    let text = Text::new(keyboard, narrator, occasion.first_shape, seating.hints(&occasion));
    let player: Box<dyn Player + Send> = if options.bot {
        let bot = Bot { thinker: seating.thinker(options.level), games: options.games };
        Box::new(Narrated { bot, narrator: text })
    } else {
        Box::new(text)
    };
    let reactor = Reactor::new(seating.poll, session, player, door, Some(seating.console));
    conclude(reactor.run()?, &occasion.host)
}

impl Seating {
    fn new(options: &SeatOptions, password: Password, attendance: Attendance) -> io::Result<Self> {
        let name = options.name.clone().unwrap_or_else(identity::login_name);
        let marks = options.marks.clone().unwrap_or_default();
        let think = Duration::from_millis(options.think.into());
        let seed = options.seed.unwrap_or_else(|| fastrand::u64(..));
        let strength = Strength { level: options.level, think, seed };
        let (poll, waker) = reactor::new_poll()?;
        let console = Console::open(attendance, poll.registry())?;
        Ok(Self { name, password, marks, strength, poll, waker, console })
    }

    fn thinker(&self, level: Level) -> Thinker {
        Thinker::new(Strength { level, ..self.strength }, Arc::clone(&self.waker))
    }

    pub fn hints(&self, occasion: &Occasion) -> Option<Hints> {
        occasion.solo.then(|| Hints::new(self.thinker(Level::Hard)))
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

pub fn conclude(exit: Exit, host: &str) -> Result<(), Error> {
    match exit {
        Exit::Ended(Ending::Left | Ending::PeerLeft) => Ok(()),
        Exit::Ended(Ending::Failed(failure)) => {
            Err(Error::Failed(wording::failure(&failure, host)))
        }
        // Dying by the signal, and not merely with its code, lets a shell's loop stop too.
        Exit::Signal(signal) => Ok(emulate_default_handler(signal)?),
    }
}
