//! Plays in a window: the window on this thread, and the reactor on another.

use std::io::{self, Write};
use std::thread::{self, JoinHandle};
use std::{env, panic, process};

use eframe::egui::Context;

use super::config::Config;
use super::error::Error;
use super::wiring::{Io, Role};
use crate::console::Mode;
use crate::ui::controller::Intent;
use crate::ui::window::{self, App, Remote};

/// The reactor's thread, and the way to ask it to stop.
type Running = (JoinHandle<Result<(), Error>>, Remote);

/// The port is opened only once there is a window.
pub fn play<R: Role>(config: &Config<R>) -> Result<(), Error> {
    if ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .iter()
        .all(|key| env::var_os(key).is_none_or(|value| value.is_empty()))
    {
        return Err(no_window("neither DISPLAY nor WAYLAND_DISPLAY is set"));
    }
    report_panics_plainly();
    let mut started = None;
    let closed = window::open(|context| {
        let (running, app) = match launch(context, config) {
            Ok((running, app)) => (Ok(running), Some(app)),
            Err(error) => (Err(error), None),
        };
        started = Some(running);
        app
    });
    let closed = closed.map_err(|error| no_window(&cause(&error)));
    let Some(running) = started else { return closed };
    let (reactor, remote) = running?;
    remote.send(Intent::Leave, 0);
    reactor.join().unwrap_or(Ok(())).and(closed)
}

fn launch<R: Role>(context: &Context, config: &Config<R>) -> Result<(Running, App), Error> {
    let mut io = Io::open(Mode::Aside)?;
    let prepared = R::prepare(config, &mut io)?;
    let controller = prepared.controller(config.strength, &io);
    let (remote, bridge) = window::bridge(context, io.waker.clone(), controller);
    let app = App::new(remote.clone(), config.marks.clone(), prepared.invitation.clone());
    let thread = thread::Builder::new().spawn(move || prepared.run(Box::new(bridge), io))?;
    Ok(((thread, remote), app))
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
    let window = thread::current().id();
    panic::set_hook(Box::new(move |info| {
        let why = info.payload_as_str().and_then(|why| why.lines().next()).unwrap_or_default();
        let file = info.location().map_or("", |at| at.file());
        let what = if is_toolkit(file, thread::current().id() == window) {
            "the window failed on this display"
        } else {
            &format!("internal error in {file}")
        };
        let _ = writeln!(io::stderr(), "{what}: {why}");
        process::exit(1);
    }));
}

/// Only the window's thread talks to the display, and only from another crate's source.
fn is_toolkit(file: &str, on_window_thread: bool) -> bool {
    let our_sources = file!().trim_end_matches("cli/windowed.rs");
    on_window_thread && !file.starts_with(our_sources)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_toolkits_panic_is_blamed_on_the_display() {
        let blamed = |file| [true, false].map(|on_window| super::is_toolkit(file, on_window));
        assert_eq!(blamed("/crates/winit/src/lib.rs"), [true, false]);
        assert_eq!(blamed(file!()), [false, false]);
    }
}
