//! The name and the password that a player brings.

use std::{env, fs};

use crate::proto::{MAX_NAME, MAX_PASSWORD, Password};
use crate::session::{is_printable, printable};

pub fn name(text: &str) -> Result<String, String> {
    match text.trim() {
        "" => Err("a name cannot be empty".into()),
        name if name.chars().count() > MAX_NAME => {
            Err(format!("it is too long: a name is limited to {MAX_NAME} characters"))
        }
        name if !name.chars().all(is_printable) => {
            Err("a name cannot hold control characters".into())
        }
        name => Ok(name.into()),
    }
}

/// Checked here and not by clap, whose message would repeat the word.
pub fn password(word: Option<&str>) -> Result<Password, String> {
    match word {
        None => Ok(Password::default()),
        // An empty variable is as good as none, but an empty option is a slip that opens the door.
        Some("") if env::var_os("TTT_PASSWORD").is_none_or(|word| !word.is_empty()) => {
            Err("the password is empty. To play without one, leave out --password.".into())
        }
        Some(word) if word.chars().count() <= MAX_PASSWORD => Ok(Password::new(word)),
        _ => Err(format!("the password is too long: the limit is {MAX_PASSWORD} characters")),
    }
}

/// Empty if there is none to be found. The other end then calls this one Host or Guest.
pub fn login_name() -> String {
    let from_env = |key: &str| env::var(key).ok().filter(|name| !name.is_empty());
    let name = from_env("USER").or_else(|| from_env("LOGNAME")).or_else(name_in_passwd);
    printable(&name.unwrap_or_default(), MAX_NAME)
}

fn name_in_passwd() -> Option<String> {
    let user = rustix::process::getuid().as_raw().to_string();
    let passwd = fs::read_to_string("/etc/passwd").ok()?;
    let entry = passwd.lines().find(|entry| entry.split(':').nth(2) == Some(&user))?;
    entry.split(':').next().map(String::from)
}
