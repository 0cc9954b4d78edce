//! What the window remembers, and the file that holds it. `docs/window.md` states the format.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process;

use eframe::egui::ThemePreference;

use crate::computer::Level;
use crate::proto::MAX_NAME;
use crate::session::printable;
use crate::ui::marks::Marks;

/// A larger file is not one of ours, and is neither read nor replaced.
const LARGEST_FILE: u64 = 64 * 1024;

const THEMES: [(ThemePreference, &str); 3] = [
    (ThemePreference::System, "system"),
    (ThemePreference::Light, "light"),
    (ThemePreference::Dark, "dark"),
];
const LEVELS: [(Level, &str); 3] =
    [(Level::Easy, "easy"), (Level::Medium, "medium"), (Level::Hard, "hard")];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub name: String,
    pub theme: ThemePreference,
    pub marks: Marks,
    pub level: Level,
}

impl Settings {
    pub fn level_name(&self) -> String {
        name_of(&LEVELS, &self.level)
    }

    /// An unknown key or a bad value changes nothing.
    fn set(&mut self, key: &str, value: &str) {
        match key {
            "name" if !value.is_empty() && printable(value, MAX_NAME) == value => {
                self.name = value.into();
            }
            "theme" if let Some(theme) = named(&THEMES, value) => self.theme = theme,
            "marks" if let Ok(marks) = value.parse() => self.marks = marks,
            "level" if let Some(level) = named(&LEVELS, value) => self.level = level,
            _ => {}
        }
    }

    fn entries(&self) -> [(&'static str, String); 4] {
        [
            ("name", printable(self.name.trim(), MAX_NAME)),
            ("theme", name_of(&THEMES, &self.theme)),
            ("marks", self.marks.to_string()),
            ("level", self.level_name()),
        ]
    }
}

fn named<T: Copy>(table: &[(T, &str)], name: &str) -> Option<T> {
    table.iter().find(|entry| entry.1.eq_ignore_ascii_case(name)).map(|entry| entry.0)
}

fn name_of<T: PartialEq>(table: &[(T, &str)], value: &T) -> String {
    table.iter().find(|entry| entry.0 == *value).map_or("", |entry| entry.1).into()
}

/// The key and the value of a line, if it has them.
fn entry(line: &[u8]) -> Option<(&str, &str)> {
    let (key, value) = str::from_utf8(line).ok()?.split_once('=')?;
    Some((key.trim_start_matches('\u{feff}').trim(), value.trim()))
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// `text` with `key` set where it stood, or else at the end. Every other line is kept as it is.
fn with_entry(text: &[u8], key: &str, value: &str) -> Vec<u8> {
    let mut fresh = Some(format!("{key} = {value}\n"));
    let mut edited = Vec::new();
    for line in lines(text) {
        if entry(line).is_some_and(|entry| entry.0 == key) {
            edited.extend(fresh.take().unwrap_or_default().bytes());
        } else {
            edited.extend(line.strip_suffix(b"\n").unwrap_or(line));
            edited.push(b'\n');
        }
    }
    edited.extend(fresh.unwrap_or_default().bytes());
    edited
}

/// The settings file. With no path, nothing is remembered.
pub struct Store(pub Option<PathBuf>);

impl Store {
    /// The user's own, given the environment. The XDG rules ignore a relative path.
    pub fn locate(variable: impl Fn(&str) -> Option<OsString>) -> Self {
        let directory = |name| variable(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let base =
            directory("XDG_CONFIG_HOME").or_else(|| Some(directory("HOME")?.join(".config")));
        Self(base.map(|base| base.join("ttt/window.conf")))
    }

    /// Lays whatever can be read over `settings`.
    pub fn load(&self, mut settings: Settings) -> Settings {
        for (key, value) in lines(&self.read().unwrap_or_default()).filter_map(entry) {
            settings.set(key, value);
        }
        settings
    }

    /// Writes only what has changed, so that neither an option nor another window is recorded over.
    pub fn save(&self, before: &Settings, after: &Settings) -> io::Result<()> {
        let mut text = self.read()?;
        for (old, (key, value)) in before.entries().into_iter().zip(after.entries()) {
            if old.1 != value {
                text = with_entry(&text, key, &value);
            }
        }
        self.replace(&text)
    }

    /// A link is followed, so that it is still a link afterwards.
    fn path(&self) -> io::Result<PathBuf> {
        let path = self.0.clone().ok_or_else(|| io::Error::other("there is no home directory"))?;
        Ok(path.canonicalize().unwrap_or(path))
    }

    /// Only a plain file is opened: a pipe could block for ever.
    fn read(&self) -> io::Result<Vec<u8>> {
        let path = self.path()?;
        match path.metadata() {
            Ok(found) if found.is_file() && found.len() <= LARGEST_FILE => fs::read(path),
            Ok(_) => Err(io::Error::other("something else is in the file's place")),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(error),
        }
    }

    /// A whole new file is renamed over the old, so a crash leaves one or the other.
    fn replace(&self, text: &[u8]) -> io::Result<()> {
        let path = self.path()?;
        let permissions = path.metadata().ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(|old| old.readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let draft = path.with_extension(format!("{}.new", process::id()));
        let written = File::create(&draft).and_then(|mut file| {
            if let Some(permissions) = permissions {
                file.set_permissions(permissions)?;
            }
            file.write_all(text)?;
            file.sync_all()?;
            fs::rename(&draft, &path)
        });
        written.inspect_err(|_| drop(fs::remove_file(&draft)))
    }
}

#[cfg(test)]
pub mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    pub fn usual() -> Settings {
        let (theme, marks) = (ThemePreference::System, Marks::Letters);
        Settings { name: "Ada".into(), theme, marks, level: Level::Medium }
    }

    /// A directory of a test's own, removed with it.
    pub struct Scratch(PathBuf);

    impl Scratch {
        pub fn new() -> Self {
            static COUNT: AtomicUsize = AtomicUsize::new(0);
            let name = format!("ttt-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
            let directory = std::env::temp_dir().join(name);
            fs::create_dir(&directory).unwrap();
            Self(directory)
        }

        pub fn file(&self) -> PathBuf {
            self.0.join("window.conf")
        }

        pub fn store(&self) -> Store {
            Store(Some(self.file()))
        }
    }

    impl Drop for Scratch {
        fn drop(&mut self) {
            fs::remove_dir_all(&self.0).unwrap();
        }
    }

    fn hard() -> Settings {
        Settings { level: Level::Hard, ..usual() }
    }

    #[test]
    fn the_file_is_where_xdg_says() {
        let locate = |xdg: &str, home: &str| {
            Store::locate(|name| Some(if name == "HOME" { home } else { xdg }.into())).0
        };
        assert_eq!(locate("/x", "/h"), Some("/x/ttt/window.conf".into()));
        assert_eq!(locate("x", "/h"), Some("/h/.config/ttt/window.conf".into()));
        assert_eq!(locate("", ""), None);
    }

    /// Files as version 1.1.0 writes them. Players have these, so every later version must read them.
    #[test]
    fn the_stored_format_stays_as_it_was_released() {
        use ThemePreference::{Dark, Light, System};
        let symbols = |x: &str, o: &str| Marks::Symbols([x.into(), o.into()]);
        let golden = [
            (
                "name = Bo\ntheme = dark\nmarks = ♥♠\nlevel = hard\n",
                "Bo",
                Dark,
                symbols("♥", "♠"),
                Level::Hard,
            ),
            (
                "name = Cy\ntheme = system\nmarks = letters\nlevel = medium\n",
                "Cy",
                System,
                Marks::Letters,
                Level::Medium,
            ),
            (
                "name = Zoë = #1\ntheme = light\nmarks = #=\nlevel = easy\n",
                "Zoë = #1",
                Light,
                symbols("#", "="),
                Level::Easy,
            ),
            (
                "name = Di\ntheme = system\nmarks = big\nlevel = medium\n",
                "Di",
                System,
                Marks::Big,
                Level::Medium,
            ),
        ];
        // Each differs from the one before in every setting, so all four lines are needed.
        let mut before = usual();
        for (text, name, theme, marks, level) in golden {
            let (scratch, settings) =
                (Scratch::new(), Settings { name: name.into(), theme, marks, level });
            fs::write(scratch.file(), text).unwrap();
            assert_eq!(scratch.store().load(before.clone()), settings);
            let fresh = Store(Some(scratch.0.join("new/ttt/window.conf")));
            fresh.save(&before, &settings).unwrap();
            assert_eq!(fresh.read().unwrap(), text.as_bytes());
            before = settings;
        }
    }

    #[test]
    fn damage_and_unknown_keys_are_passed_over_and_kept() {
        let scratch = Scratch::new();
        let kept = b"# mine\nsound = on\n\xff\0junk\nname = a\x1b[2J\nmarks = xx\ntheme=DARK\r\n";
        fs::write(scratch.file(), [b"level = easy\n", &kept[..], b"level = silly"].concat())
            .unwrap();
        let expected = Settings { theme: ThemePreference::Dark, level: Level::Easy, ..usual() };
        assert_eq!(scratch.store().load(usual()), expected);
        scratch.store().save(&usual(), &hard()).unwrap();
        assert_eq!(fs::read(scratch.file()).unwrap(), [b"level = hard\n", &kept[..]].concat());
        assert_eq!(fs::read_dir(&scratch.0).unwrap().count(), 1);
    }

    #[test]
    fn a_link_stays_a_link_and_a_read_only_file_stays_as_it_is() {
        let scratch = Scratch::new();
        let target = scratch.0.join("dotfile");
        fs::write(&target, "").unwrap();
        symlink(&target, scratch.file()).unwrap();
        scratch.store().save(&usual(), &hard()).unwrap();
        fs::set_permissions(&target, PermissionsExt::from_mode(0o444)).unwrap();
        assert!(scratch.store().save(&hard(), &usual()).is_err());
        assert!(scratch.file().is_symlink());
        assert_eq!(fs::read_to_string(target).unwrap(), "level = hard\n");
    }

    #[test]
    fn what_is_no_settings_file_is_neither_read_nor_replaced() {
        let (pipe, huge) = (Scratch::new(), Scratch::new());
        rustix::fs::mkfifoat(rustix::fs::CWD, pipe.file(), 0o600.into()).unwrap();
        fs::write(huge.file(), "level = easy\n".repeat(10_000)).unwrap();
        for store in [pipe.store(), huge.store(), Store(None)] {
            assert_eq!(store.load(usual()), usual());
            assert!(store.save(&usual(), &hard()).is_err());
        }
    }
}
