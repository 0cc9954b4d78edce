//! Leads from screen to screen, and deals with the desktop: the title, attention and the settings.

use eframe::egui::{
    Context, Event, Frame, Key, Panel, Ui, UserAttentionType, ViewportCommand, vec2,
};

use super::launcher::Launcher;
use super::play::PlayScreen;
use super::retry::RetryScreen;
use super::screen::Next;
use super::settings::{Settings, SettingsFile};
use super::start::StartScreen;
use super::theme::{self, Colours, TITLE};
use super::widgets;
use crate::net::target::Target;
use crate::ui::config::{Config, Role};

enum Screen {
    Start,
    Retry(Box<RetryScreen>),
    Play(Box<PlayScreen>),
}

pub struct App<'a> {
    launcher: Box<dyn Launcher + 'a>,
    screen: Screen,
    /// It outlives the matches, so that what was chosen and typed is still there after one.
    start: StartScreen,
    settings: Settings,
    /// The settings as they were at the last attempt to save them.
    saved_settings: Settings,
    settings_file: SettingsFile,
    /// What has gone wrong and has no other place, until the player dismisses it.
    problem: Option<String>,
    title: String,
    /// Whether the desktop has been asked for attention. Under X11 that lasts until it is withdrawn.
    wants_attention: bool,
}

impl eframe::App for App<'_> {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.update_desktop(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

impl<'a> App<'a> {
    /// Starts the match that `options` describe, or shows the start screen if they name no game.
    pub fn new(
        launcher: impl Launcher + 'a,
        settings_file: SettingsFile,
        options: Config,
        context: &Context,
    ) -> Self {
        let settings = settings_file.load(Settings::default()).overridden_by(&options);
        let mut app = Self {
            launcher: Box::new(launcher),
            screen: Screen::Start,
            start: StartScreen::new(options.clone()),
            saved_settings: settings.clone(),
            settings,
            settings_file,
            problem: None,
            title: TITLE.into(),
            wants_attention: false,
        };
        match options.role {
            Role::Join(Target { port: None, .. }) => app.go(Next::StartScreen, context),
            _ => app.play(options, context),
        }
        app
    }

    /// Runs before each frame, and even while the window is hidden.
    pub(super) fn update_desktop(&mut self, context: &Context) {
        let mut title = TITLE.into();
        let mut has_news = false;
        if let Screen::Play(play) = &mut self.screen {
            has_news = play.poll_news();
            if let Some(headline) = play.headline() {
                title = format!("{headline} – {TITLE}");
            }
        }
        if title != self.title {
            self.title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }

        let request = match context.input(|input| input.viewport().focused) {
            Some(false) if has_news => UserAttentionType::Informational,
            Some(true) if self.wants_attention => UserAttentionType::Reset,
            _ => return,
        };
        self.wants_attention = request != UserAttentionType::Reset;
        context.send_viewport_cmd(ViewportCommand::RequestUserAttention(request));
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        // A held Enter would run on through one default button after another.
        let is_held_enter =
            |event: &_| matches!(event, Event::Key { key: Key::Enter, repeat: true, .. });
        ui.input_mut(|input| input.events.retain(|event| !is_held_enter(event)));

        self.show_problem(ui);
        let next = match &mut self.screen {
            Screen::Start => self.start.show(ui, &mut self.settings, self.launcher.as_mut()),
            Screen::Retry(retry) => retry.show(ui),
            Screen::Play(play) => play.show(ui, &mut self.settings),
        };
        let context = ui.ctx();
        if let Screen::Play(play) = &self.screen
            && let Some(retry) = play.failed_start()
        {
            self.screen = Screen::Retry(retry.into());
            context.request_repaint();
        }
        if let Some(next) = next {
            widgets::drop_focus(ui);
            self.go(next, context);
            context.request_repaint();
        }
        theme::apply(context, self.settings.theme);
        // A name is saved once it is typed, not letter by letter.
        if self.settings != self.saved_settings && !context.text_edit_focused() {
            self.save_settings();
            context.request_repaint();
        }
    }

    fn go(&mut self, next: Next, context: &Context) {
        match next {
            Next::StartScreen => {
                self.launcher.leave();
                if let Screen::Play(play) = &self.screen {
                    self.problem = play.unseen_loss().or(self.problem.take());
                }
                self.start.recent = self.launcher.recent_matches();
                self.screen = Screen::Start;
            }
            Next::Match(config) => self.play(*config, context),
            Next::Quit => context.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    fn play(&mut self, mut config: Config, context: &Context) {
        self.settings.apply_to(&mut config);
        self.screen = match self.launcher.start(&config, context) {
            Ok(remote) => Screen::Play(PlayScreen::new(config, remote).into()),
            Err(error) => Screen::Retry(RetryScreen::after_start(config, &error).into()),
        };
    }

    fn save_settings(&mut self) {
        let result = self.settings_file.save(&self.saved_settings, &self.settings);
        self.problem = result.err().map(|why| match &self.settings_file.0 {
            Some(path) => format!("The settings could not be saved in {}: {why}.", path.display()),
            None => format!("The settings could not be saved: {why}."),
        });
        self.saved_settings = self.settings.clone();
    }

    fn show_problem(&mut self, ui: &mut Ui) {
        let Some(problem) = &self.problem else { return };
        let strip = Frame::new().fill(Colours::of(ui).surface).inner_margin(vec2(14.0, 2.0));
        let dismissed = Panel::top("problem").frame(strip).show(ui, |ui| {
            widgets::buttons(ui, |ui| {
                let dismissed = widgets::quiet_button(ui, "OK");
                widgets::warning(ui, problem);
                dismissed
            })
        });
        if dismissed.inner {
            self.problem = None;
        }
    }
}

/// The window may close while a name is still being typed.
impl Drop for App<'_> {
    fn drop(&mut self) {
        if self.settings != self.saved_settings {
            self.save_settings();
        }
    }
}
