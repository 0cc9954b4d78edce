//! Asks for a record to open, or for a file to save one in.
//!
//! The path can be typed, because not every desktop has a file chooser for Browse to call.

use std::path::{self, Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::{env, thread};

use eframe::egui::{Context, RichText, Ui};

use super::widgets::{self, Reply, button, default_button, text_box};
use crate::record::FILE_NAME;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
}

pub struct FileDialog {
    purpose: Purpose,
    typed: String,
    /// The desktop's chooser, while it is open.
    chooser: Option<Receiver<Option<PathBuf>>>,
    /// Why the last path would not do.
    pub problem: Option<String>,
}

impl FileDialog {
    pub const fn new(purpose: Purpose) -> Self {
        Self { purpose, typed: String::new(), chooser: None, problem: None }
    }

    /// The path is `None` if the player saves without naming a file.
    pub fn show(&mut self, ui: &Ui) -> Reply<Option<PathBuf>> {
        if let Some(Ok(chosen)) = self.chooser.as_ref().map(Receiver::try_recv) {
            self.chooser = None;
            if let Some(path) = chosen {
                self.typed = path.display().to_string();
                return Reply::Chosen(Some(path));
            }
        }
        let (title, verb, hint) = match self.purpose {
            Purpose::Open => ("Open a record", "Open", "the file: .sgf, .psq or .txt"),
            Purpose::Save => ("Save the game as SGF", "Save", "a new name, or leave it empty"),
        };
        widgets::dialog(ui, title, 440.0, |ui| {
            ui.horizontal(|ui| {
                let field = ui.add(text_box(&mut self.typed, hint, 345.0)).accessible_name("File");
                widgets::focus_by_default(ui, &field);
                if field.changed() {
                    self.problem = None;
                }
                if button(ui, "Browse…") && self.chooser.is_none() {
                    self.chooser = Some(open_chooser(self.purpose, title, ui.ctx().clone()));
                }
            });
            if let Some(problem) = &self.problem {
                widgets::warning(ui, problem);
            } else if let Ok(folder) = env::current_dir() {
                let remark = format!("A name alone is in {}", folder.display());
                ui.label(RichText::new(remark).small().weak());
            }
            widgets::buttons(ui, |ui| {
                let cancelled = button(ui, "Cancel");
                let path = typed_path(&self.typed);
                if default_button(ui, verb, path.is_some() || self.purpose == Purpose::Save) {
                    Reply::Chosen(path)
                } else {
                    Reply::closed_if(cancelled)
                }
            })
        })
    }
}

/// Expands `~`, as a shell would have. The result is absolute, so `-` does not mean stdin.
fn typed_path(typed: &str) -> Option<PathBuf> {
    let typed = Path::new(typed.trim());
    match typed.strip_prefix("~") {
        Ok(rest) => Some(env::home_dir()?.join(rest)),
        Err(_) => path::absolute(typed).ok(),
    }
}

/// The chooser blocks until it is answered, so it gets a thread and the window goes on drawing.
fn open_chooser(purpose: Purpose, title: &str, context: Context) -> Receiver<Option<PathBuf>> {
    let (sender, receiver) = mpsc::channel();
    let chooser = rfd::FileDialog::new().set_title(title);
    thread::spawn(move || {
        let chosen = match purpose {
            Purpose::Open => chooser.pick_file(),
            Purpose::Save => chooser.set_file_name(FILE_NAME).save_file(),
        };
        // The dialog may have been closed meanwhile.
        let _ = sender.send(chosen);
        context.request_repaint();
    });
    receiver
}
