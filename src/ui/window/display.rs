//! Finds a display that works, and opens the window on it.

use std::env;
use std::os::unix::net::UnixStream;
use std::path::Path;

use eframe::egui::{Context, ViewportBuilder};
use winit::platform::x11::EventLoopBuilderExtX11;

use super::app::App;
use super::art;
use super::theme::{self, TITLE};

const USUAL_SIZE: [f32; 2] = [860.0, 680.0];
pub const SMALLEST_SIZE: [f32; 2] = [600.0, 480.0];

/// Opens the window, only then calls `app`, and returns when the window has closed. The error says
/// why there could be none.
pub fn open<'a>(app: impl FnOnce(&Context) -> App<'a> + 'a) -> Result<(), String> {
    if !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Err("neither DISPLAY nor WAYLAND_DISPLAY is set".into());
    }
    // The id is the launcher's file name, which is how a desktop matches the two.
    let viewport = ViewportBuilder::default()
        .with_title(TITLE)
        .with_app_id("ttt")
        .with_icon(art::icon())
        .with_inner_size(USUAL_SIZE)
        .with_min_inner_size(SMALLEST_SIZE);
    let mut options = eframe::NativeOptions { viewport, ..Default::default() };
    if is_set("DISPLAY") && !has_wayland() {
        options.event_loop_builder = Some(Box::new(|builder| {
            builder.with_x11();
        }));
    }
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        theme::install(&creation.egui_ctx);
        Ok(Box::new(app(&creation.egui_ctx)))
    });
    eframe::run_native(TITLE, options, create).map_err(|error| cause(&error))
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// The toolkit trusts `WAYLAND_DISPLAY`, which outlives its compositor in tmux and over SSH, and it
/// cannot be asked twice. So the socket is tried first.
fn has_wayland() -> bool {
    let directory = env::var_os("XDG_RUNTIME_DIR").unwrap_or_default();
    let socket = Path::new(&directory).join(env::var_os("WAYLAND_DISPLAY").unwrap_or_default());
    is_set("WAYLAND_SOCKET") || (socket.is_absolute() && UnixStream::connect(socket).is_ok())
}

/// The toolkit's account of an error, without the place in its source that it starts with.
fn cause(error: &eframe::Error) -> String {
    let account = error.to_string();
    let cause = account.lines().next().and_then(|line| line.rsplit(": ").next());
    cause.unwrap_or_default().trim_end_matches('.').into()
}
