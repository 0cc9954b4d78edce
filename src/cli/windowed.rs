//! Plays in a window: the window on this thread, and the reactor on another.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread::{self, JoinHandle};
use std::{env, panic, process};

use eframe::egui::Context;
use signal_hook::flag::register_conditional_default;

use super::Error;
use super::seat::{Seating, Start, conclude};
use crate::console::FATAL_SIGNALS;
use crate::reactor::Reactor;
use crate::window::{self, App, Remote, Setup};

/// The reactor's thread, and the way to ask it to stop.
type Running = (JoinHandle<Result<(), Error>>, Remote);

/// `prepare` opens the port, so it is called only once there is a window.
pub fn play(prepare: impl FnOnce() -> Result<(Seating, Start), Error>) -> Result<(), Error> {
    if ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .iter()
        .all(|key| env::var_os(key).is_none_or(|value| value.is_empty()))
    {
        return Err(no_window("neither DISPLAY nor WAYLAND_DISPLAY is set"));
    }
    report_panics_plainly();
    let mut started = None;
    let closed = window::open(|context| {
        let (running, app) =
            match prepare().and_then(|(seating, start)| launch(context, seating, start)) {
                Ok((running, app)) => (Ok(running), Some(app)),
                Err(error) => (Err(error), None),
            };
        started = Some(running);
        app
    });
    let closed = closed.map_err(|error| no_window(&cause(&error)));
    let Some(running) = started else { return closed };
    let (reactor, remote) = running?;
    remote.leave();
    reactor.join().unwrap_or(Ok(())).and(closed)
}

fn launch(context: &Context, mut seating: Seating, start: Start) -> Result<(Running, App), Error> {
    let Start { session, door, occasion } = start;
    let hints = seating.hints(&occasion);
    let (remote, player) =
        window::bridge(context, seating.waker, hints, occasion.kept_options.clone());
    seating.console.stdout.make_optional();
    let reactor =
        Reactor::new(seating.poll, session, Box::new(player), door, Some(seating.console));

    let host = occasion.host.clone();
    let thread = thread::Builder::new().spawn(move || {
        let exit = reactor.run()?;
        // The window may stay open for long, and a signal must still be able to end it.
        for signal in FATAL_SIGNALS {
            register_conditional_default(signal, Arc::new(AtomicBool::new(true)))?;
        }
        conclude(exit, &host)
    })?;
    let setup = Setup { my_name: seating.name, marks: seating.marks, occasion };
    Ok(((thread, remote.clone()), App::new(remote, setup)))
}

fn no_window(why: &str) -> Error {
    Error::Failed(format!(
        "cannot open a window on the display: {why}. Leave out --gui to play in the terminal."
    ))
}

/// The toolkit's account of an error, without the place in its source that it starts with.
fn cause(error: &eframe::Error) -> String {
    let account = error.to_string();
    account
        .lines()
        .next()
        .and_then(|line| line.rsplit(": ").next())
        .unwrap_or_default()
        .trim_end_matches('.')
        .into()
}

/// The toolkit panics when a library is missing or the window is destroyed under it. Neither is a
/// reason for a backtrace. Exiting closes the socket, so the other player is told.
fn report_panics_plainly() {
    panic::set_hook(Box::new(|info| {
        let why = info.payload_as_str().and_then(|why| why.lines().next()).unwrap_or_default();
        let _ = writeln!(io::stderr(), "the window failed on this display: {why}");
        process::exit(1);
    }));
}
