//! Opens the window on the desktop.

use eframe::egui::{Context, ViewportBuilder};

use super::app::App;
use super::art;
use super::theme::{self, TITLE};

const USUAL_SIZE: [f32; 2] = [860.0, 680.0];
pub const SMALLEST_SIZE: [f32; 2] = [600.0, 480.0];

/// Opens the window, only then calls `app`, and returns when the window has closed.
pub fn open<'a>(app: impl FnOnce(&Context) -> App<'a> + 'a) -> Result<(), DisplayError> {
    // The id is the name of the `.desktop` file, which is how a desktop matches the two.
    let viewport = ViewportBuilder::default()
        .with_title(TITLE)
        .with_app_id("ttt")
        .with_icon(art::icon())
        .with_inner_size(USUAL_SIZE)
        .with_min_inner_size(SMALLEST_SIZE);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let mut subscription = None;
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        theme::install(&creation.egui_ctx);
        subscription = Some(theme::follow_desktop(&creation.egui_ctx));
        Ok(Box::new(app(&creation.egui_ctx)))
    });
    let closed = eframe::run_native(TITLE, options, create);
    let was_open = subscription.is_some();
    closed
        .map_err(|why| if was_open { DisplayError::Lost } else { DisplayError::Open(cause(&why)) })
}

#[derive(Debug, thiserror::Error)]
pub enum DisplayError {
    #[error("cannot open a window on the display: {0}. Leave out --gui to play in the terminal.")]
    Open(String),
    #[error("the window cannot go on: its display has gone.")]
    Lost,
}

/// The toolkit's message, without the place in its source that it starts with.
fn cause(error: &eframe::Error) -> String {
    let message = error.to_string();
    let cause = message.lines().next().and_then(|line| line.rsplit(": ").next());
    cause.unwrap_or_default().trim_end_matches('.').into()
}
