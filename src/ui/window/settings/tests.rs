use std::os::unix::fs::{PermissionsExt, symlink};

use eframe::egui::ThemePreference::{Dark, Light, System};
use tempfile::TempDir;

use super::*;

pub fn usual() -> Settings {
    Settings { name: "Ada".into(), theme: System, marks: Marks::Letters, level: Level::Medium }
}

fn hard() -> Settings {
    Settings { level: Level::Hard, ..usual() }
}

/// A settings file that does not exist yet, in a folder that is removed with the first value.
pub fn scratch() -> (TempDir, PathBuf, SettingsFile) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("window.conf");
    (folder, path.clone(), SettingsFile(Some(path)))
}

/// Files as version 1.1.0 writes them. Players have these, so every later version must read them.
#[test]
fn the_stored_format_stays_as_it_was_released() {
    let released = [
        ("name = Bo\ntheme = dark\nmarks = ♥♠\nlevel = hard\n", "Bo", Dark, "♥♠", Level::Hard),
        (
            "name = Cy\ntheme = system\nmarks = letters\nlevel = medium\n",
            "Cy",
            System,
            "letters",
            Level::Medium,
        ),
        (
            "name = Zoë = #1\ntheme = light\nmarks = #=\nlevel = easy\n",
            "Zoë = #1",
            Light,
            "#=",
            Level::Easy,
        ),
        (
            "name = \"D\\i\"; [x]\ntheme = dark\nmarks = big\nlevel = hard\n",
            "\"D\\i\"; [x]",
            Dark,
            "big",
            Level::Hard,
        ),
    ];
    // Each differs from the one before in every setting, so all four lines are needed.
    let mut before = usual();
    for (text, name, theme, marks, level) in released {
        let settings = Settings { name: name.into(), theme, marks: marks.parse().unwrap(), level };
        let (folder, path, file) = scratch();
        fs::write(path, text).unwrap();
        assert_eq!(file.load(before.clone()), settings);
        let fresh = SettingsFile(Some(folder.path().join("new/ttt/window.conf")));
        fresh.save(&before, &settings).unwrap();
        assert_eq!(fresh.read().unwrap(), text.as_bytes());
        before = settings;
    }
}

#[test]
fn bad_values_and_unknown_keys_are_passed_over_and_kept() {
    let (folder, path, file) = scratch();
    let kept = "# mine\n\n[odd\nsound = on\n\0junk\nname = a\x1b[2J\nmarks = xx\ntheme=DARK\n";
    fs::write(&path, format!("\u{feff}level = easy\r\n{kept}level = silly")).unwrap();
    assert_eq!(file.load(usual()), Settings { theme: Dark, level: Level::Easy, ..usual() });
    file.save(&usual(), &hard()).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), format!("level = hard\n{kept}"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_with_bytes_that_are_no_text_is_read_but_not_rewritten() {
    let (_folder, path, file) = scratch();
    let bytes = b"# caf\xe9\nlevel = hard\n";
    fs::write(&path, bytes).unwrap();
    assert_eq!(file.load(usual()), hard());
    assert!(file.save(&hard(), &usual()).is_err());
    assert_eq!(fs::read(path).unwrap(), bytes);
}

#[test]
fn a_link_stays_a_link_and_a_read_only_file_stays_as_it_is() {
    let (folder, path, file) = scratch();
    let target = folder.path().join("dotfile");
    fs::write(&target, "").unwrap();
    symlink(&target, &path).unwrap();
    file.save(&usual(), &hard()).unwrap();
    fs::set_permissions(&target, PermissionsExt::from_mode(0o444)).unwrap();
    assert!(file.save(&hard(), &usual()).is_err());
    assert!(path.is_symlink());
    assert_eq!(fs::read_to_string(target).unwrap(), "level = hard\n");
}

#[test]
fn what_is_no_settings_file_is_neither_read_nor_replaced() {
    let (_folder, path, pipe) = scratch();
    rustix::fs::mkfifoat(rustix::fs::CWD, path, 0o600.into()).unwrap();
    let (_folder, path, huge) = scratch();
    fs::write(path, "level = easy\n".repeat(10_000)).unwrap();
    for file in [pipe, huge, SettingsFile(None)] {
        assert_eq!(file.load(usual()), usual());
        assert!(file.save(&usual(), &hard()).is_err());
    }
}
