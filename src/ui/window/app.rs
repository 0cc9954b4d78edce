//! Leads from screen to screen, and deals with the desktop: the title, closing and the settings.

use std::mem;

use eframe::egui::{
    Context, Event, Frame, Key, Panel, Ui, UserAttentionType, ViewportCommand, vec2,
};
use log::trace;

use super::plan::{Launcher, Plan};
use super::screen::Next;
use super::setback::Setback;
use super::settings::{Settings, SettingsFile};
use super::start::Start;
use super::table::Table;
use super::theme::{Colours, TITLE};
use super::widgets;
use crate::net::target::Target;

enum Screen {
    Start,
    Setback(Box<Setback>),
    Table(Box<Table>),
}

pub struct App<'a> {
    launcher: Box<dyn Launcher + 'a>,
    screen: Screen,
    start: Start,
    settings: Settings,
    /// The settings as they were at the last attempt to save them.
    saved: Settings,
    store: SettingsFile,
    /// What to say of that attempt, if it failed.
    unsaved: Option<String>,
    title: String,
    /// The desktop has been asked for attention. Under X11 that lasts until it is withdrawn.
    calling: bool,
    closing: bool,
}

impl eframe::App for App<'_> {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.attend(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

impl<'a> App<'a> {
    /// It begins on the start screen.
    pub fn new(launcher: impl Launcher + 'a, store: SettingsFile, settings: Settings) -> Self {
        Self {
            launcher: Box::new(launcher),
            screen: Screen::Start,
            start: Start::new(),
            saved: settings.clone(),
            settings,
            store,
            unsaved: None,
            title: TITLE.into(),
            calling: false,
            closing: false,
        }
    }

    /// Puts what the options say of a game's address on the start screen, to be finished or mended.
    pub fn suggest_joining(&mut self, Target { machine, port }: &Target) {
        let mut address = machine.as_ref().map_or(String::new(), |machine| format!("{machine} "));
        address.extend(port.map(|port| port.to_string()));
        if !address.is_empty() {
            self.start.suggest_joining(address);
        }
    }

    pub const fn suggest_hosting(&mut self) {
        self.start.suggest_hosting();
    }

    pub fn play(&mut self, plan: Plan, context: &Context) {
        self.screen = match self.launcher.start(&plan, &self.settings, context) {
            Ok(started) => Screen::Table(Box::new(Table::new(plan, started))),
            Err(why) => Screen::Setback(Box::new(Setback::new(plan, &why))),
        };
    }

    /// This runs before each frame, and even while the window is hidden.
    pub(super) fn attend(&mut self, context: &Context) {
        let (close_requested, focused) =
            context.input(|input| (input.viewport().close_requested(), input.viewport().focused));
        let attention = ViewportCommand::RequestUserAttention;
        if focused == Some(true) && mem::take(&mut self.calling) {
            context.send_viewport_cmd(attention(UserAttentionType::Reset));
        }
        let mut title = TITLE.into();
        if let Screen::Table(table) = &mut self.screen {
            if close_requested && !self.closing && table.asks_before_closing() {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
            if table.poll_news() && focused == Some(false) {
                self.calling = true;
                context.send_viewport_cmd(attention(UserAttentionType::Informational));
            }
            if let Some(news) = table.headline() {
                title = format!("{news} – {TITLE}");
            }
        }
        if title != self.title {
            self.title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        // A held Enter would run on through one default button after another.
        ui.input_mut(|input| {
            let repeats =
                |event: &_| matches!(event, Event::Key { key: Key::Enter, repeat: true, .. });
            input.events.retain(|event| !repeats(event));
        });
        self.tell_if_unsaved(ui);
        let next = match &mut self.screen {
            Screen::Start => {
                trace!("showing the start screen");
                self.start.show(ui, &mut self.settings, self.launcher.as_mut())
            }
            Screen::Setback(setback) => {
                trace!("showing a setback");
                setback.show(ui)
            }
            Screen::Table(table) => table.show(ui, &mut self.settings),
        };
        if let Screen::Table(table) = &self.screen
            && let Some(setback) = table.setback()
        {
            self.screen = Screen::Setback(Box::new(setback));
            ui.ctx().request_repaint();
        }
        if let Some(next) = next {
            self.go(next, ui);
        }
        if ui.ctx().options(|options| options.theme_preference) != self.settings.theme {
            ui.ctx().set_theme(self.settings.theme);
            ui.ctx().request_repaint();
        }
        // A name is saved once it is typed, not letter by letter.
        if !ui.ctx().text_edit_focused() && self.save() {
            ui.ctx().request_repaint();
        }
    }

    fn go(&mut self, next: Next, ui: &Ui) {
        widgets::drop_focus(ui);
        ui.ctx().request_repaint();
        if let Screen::Table(table) = &self.screen
            && table.has_game()
        {
            self.start.last_match = table.resumption();
        }
        match next {
            Next::Start => {
                self.launcher.dismiss();
                self.screen = Screen::Start;
            }
            Next::Match(plan) => self.play(plan, ui.ctx()),
            Next::Close => {
                self.closing = true;
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Gives whether there was anything to save.
    fn save(&mut self) -> bool {
        let changed = self.settings != self.saved;
        if changed {
            let place = self.store.0.as_ref().map(|path| format!(" in {}", path.display()));
            self.unsaved = self.store.save(&self.saved, &self.settings).err().map(|why| {
                format!("The settings could not be saved{}: {why}.", place.unwrap_or_default())
            });
            self.saved = self.settings.clone();
        }
        changed
    }

    fn tell_if_unsaved(&mut self, ui: &mut Ui) {
        let Some(notice) = &self.unsaved else { return };
        let strip = Frame::new().fill(Colours::of(ui).surface).inner_margin(vec2(14.0, 2.0));
        let shown = Panel::top("unsaved").frame(strip).show(ui, |ui| {
            widgets::buttons(ui, |ui| {
                let dismissed = widgets::quiet_button(ui, "OK");
                widgets::warning(ui, notice);
                dismissed
            })
        });
        self.unsaved.take_if(|_| shown.inner);
    }
}

/// The window may close while a name is still being typed.
impl Drop for App<'_> {
    fn drop(&mut self) {
        self.save();
    }
}
