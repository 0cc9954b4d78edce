//! Plays in a window, and reports what became of its last match.

use std::{panic, process};

use super::error::{Error, warn};
use super::launcher::Launcher;
use crate::ui::config::Config;
use crate::ui::window::{self, App, SettingsFile};

/// No port is opened until there is a window.
pub fn play(config: Config) -> Result<(), Error> {
    report_panics_plainly();
    let mut launcher = Launcher::new(&config);
    let closed =
        window::open(|context| App::new(&mut launcher, SettingsFile::locate(), config, context));
    launcher.finish().and(closed.map_err(Error::failed))
}

/// The toolkit panics when a library is missing or the display goes away, and neither calls for a
/// backtrace. The match is on disk already, and exiting closes the socket.
fn report_panics_plainly() {
    panic::set_hook(Box::new(|info| {
        let why = info.payload_as_str().and_then(|why| why.lines().next()).unwrap_or_default();
        warn(format_args!("the window cannot go on: {why}"));
        process::exit(1);
    }));
}
