//! Plays in a window: settles what it starts with, and reports what became of it.

use std::io::{self, Write};
use std::{env, panic, process, thread};

use eframe::egui::ThemePreference;

use super::error::Error;
use super::launcher::Launcher;
use crate::ui::config::{Config, Role};
use crate::ui::window::{self, App, Kind, Plan, Settings, Store};

/// No port is opened until there is a window.
pub fn play(config: Config) -> Result<(), Error> {
    report_panics_plainly();
    let role = config.role.clone();
    let store = Store::locate(|name| env::var_os(name));
    let settings = settings(&config, &store);
    let mut launcher = Launcher::new(config);
    let closed = window::open(|context| {
        let mut app = App::new(&mut launcher, store, settings);
        match &role {
            Role::Join(target) => app.suggest_joining(target),
            Role::Host(_) => app.suggest_hosting(),
            Role::Solo | Role::Local { .. } => {}
        }
        if !matches!(role, Role::Join(target) if target.port.is_none()) {
            app.play(Plan::new(Kind::Given, ""), context);
        }
        app
    });
    launcher.finish().and(closed.map_err(|why| {
        Error::failed(format!(
            "cannot open a window on the display: {why}. Leave out --gui to play in the terminal."
        ))
    }))
}

/// The defaults, under what is remembered, under the options that were given.
fn settings(config: &Config, store: &Store) -> Settings {
    let mut settings = store.load(Settings {
        name: config.login_name.clone(),
        theme: ThemePreference::System,
        marks: config.marks(),
        level: config.strength().level,
    });
    // At one keyboard the name in the options is a seat's, and not the user's own.
    if let Some(name) = &config.name
        && !matches!(config.role, Role::Local { .. })
    {
        settings.name.clone_from(name);
    }
    settings.marks = config.marks.clone().unwrap_or(settings.marks);
    settings.level = config.level.unwrap_or(settings.level);
    settings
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
