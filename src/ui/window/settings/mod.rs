//! What the window remembers, and the file of `key = value` lines that holds it.

#[cfg(test)]
pub mod tests;

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use eframe::egui::ThemePreference;
use etcetera::BaseStrategy;
use ini_core::{Item, Parser};
use tempfile::NamedTempFile;

use crate::computer::Level;
use crate::proto::MAX_NAME;
use crate::session::printable;
use crate::ui::config::{Config, Role};
use crate::ui::marks::Marks;

/// A larger file is not one of ours, and is neither read nor replaced.
const LARGEST_FILE: u64 = 64 * 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Empty until the player chooses one. The login name then stands in, and is never announced.
    pub name: String,
    pub theme: ThemePreference,
    pub marks: Marks,
    pub level: Level,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: String::new(),
            theme: ThemePreference::System,
            marks: Marks::default(),
            level: Level::Medium,
        }
    }
}

impl Settings {
    /// Options win over what is remembered.
    pub fn overridden_by(self, options: &Config) -> Self {
        Self {
            name: options.name.clone().unwrap_or(self.name),
            theme: self.theme,
            marks: options.marks.clone().unwrap_or(self.marks),
            level: options.level.unwrap_or(self.level),
        }
    }

    /// A resumed match keeps its own name and level, and players at one machine name themselves.
    pub fn apply_to(&self, config: &mut Config) {
        if config.resume.is_some() {
            return;
        }
        config.level = Some(self.level);
        if !matches!(config.role, Role::Local { .. }) {
            config.name = self.chosen_name();
        }
    }

    fn chosen_name(&self) -> Option<String> {
        Some(printable(self.name.trim(), MAX_NAME)).filter(|name| !name.is_empty())
    }

    /// An unknown key or a bad value changes nothing.
    fn set(&mut self, key: &str, value: &str) {
        match (key, value.to_ascii_lowercase().as_str()) {
            ("name", _) if printable(value, MAX_NAME) == value => self.name = value.into(),
            ("theme", "system") => self.theme = ThemePreference::System,
            ("theme", "light") => self.theme = ThemePreference::Light,
            ("theme", "dark") => self.theme = ThemePreference::Dark,
            ("marks", _) if let Ok(marks) = value.parse() => self.marks = marks,
            ("level", word) if let Ok(level) = word.parse() => self.level = level,
            _ => {}
        }
    }

    fn entries(&self) -> [(&'static str, String); 4] {
        [
            ("name", self.chosen_name().unwrap_or_default()),
            ("theme", format!("{:?}", self.theme).to_lowercase()),
            ("marks", self.marks.to_string()),
            ("level", self.level.to_string()),
        ]
    }
}

/// Where the settings are kept. With no path, nothing is remembered.
pub struct SettingsFile(pub Option<PathBuf>);

impl SettingsFile {
    pub fn locate() -> Self {
        let folders = etcetera::choose_base_strategy().ok();
        Self(folders.map(|folders| folders.config_dir().join("ttt/window.conf")))
    }

    /// Returns `settings` with every valid line of the file applied.
    pub fn load(&self, mut settings: Settings) -> Settings {
        let bytes = self.read().unwrap_or_default();
        for item in Parser::new(&encoding_rs::UTF_8.decode(&bytes).0) {
            if let Item::Property(key, Some(value)) = item {
                settings.set(key.trim(), value.trim());
            }
        }
        settings
    }

    /// Writes only the settings that have changed, so that an option's value is not stored, and
    /// another window's change is not undone.
    pub fn save(&self, before: &Settings, after: &Settings) -> io::Result<()> {
        let bytes = self.read()?;
        let (mut text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            return Err(io::Error::other("the file is not UTF-8"));
        }
        for ((_, old), (key, new)) in before.entries().into_iter().zip(after.entries()) {
            if old != new {
                text = with_entry(&text, key, &new).into();
            }
        }
        self.replace(&text)
    }

    /// Follows a symbolic link, so that it is still a link after a save.
    fn path(&self) -> io::Result<PathBuf> {
        let path = self.0.clone().ok_or_else(|| io::Error::other("there is no home directory"))?;
        Ok(path.canonicalize().unwrap_or(path))
    }

    /// Opens only a plain file: a pipe could block for ever.
    fn read(&self) -> io::Result<Vec<u8>> {
        let path = self.path()?;
        match path.metadata() {
            Ok(found) if found.is_file() && found.len() <= LARGEST_FILE => fs::read(path),
            Ok(_) => Err(io::Error::other("something else is in the file's place")),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(error),
        }
    }

    /// Renames a whole new file over the old one, so that a crash leaves one or the other.
    fn replace(&self, text: &str) -> io::Result<()> {
        let path = self.path()?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let mut draft = NamedTempFile::new_in(folder)?;
        if let Ok(old) = path.metadata() {
            if old.permissions().readonly() {
                return Err(io::Error::other("the file is read-only"));
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        Ok(())
    }
}

/// Returns `text` with `key` set on its first line, or else at the end. Other keys' lines are kept.
fn with_entry(text: &str, key: &str, value: &str) -> String {
    let mut new_line = Some(format!("{key} = {value}\n"));
    let mut edited = String::new();
    for item in Parser::new(text) {
        match item {
            Item::Property(found, Some(_)) if found.trim() == key => edited.extend(new_line.take()),
            other => edited += &other.to_string(),
        }
    }
    edited.extend(new_line);
    edited
}
