//! What a player brings to a match: a name, a password and the account's key.

use std::sync::LazyLock;
use std::{env, fs};

use super::error::warn;
use crate::proto::{Credentials, Identity, MAX_NAME, MAX_PASSWORD, Password};
use crate::session::{is_printable, printable};
use crate::store::{Store, StoreError};
use crate::ui::config::Config;

#[derive(Debug, thiserror::Error)]
pub enum NameError {
    #[error("a name cannot be empty")]
    Empty,
    #[error("it is too long: a name is limited to {MAX_NAME} characters")]
    TooLong,
    #[error("a name cannot hold control characters")]
    Control,
    #[error("give two names with a comma between, as in Ann,Bo")]
    NotTwo,
    #[error("the two names must differ")]
    Same,
}

#[derive(Debug, thiserror::Error)]
pub enum PasswordError {
    #[error("the password is empty. To play without one, leave out --password.")]
    Empty,
    #[error("the password is too long: the limit is {MAX_PASSWORD} characters")]
    TooLong,
}

pub fn name(text: &str) -> Result<String, NameError> {
    match text.trim() {
        "" => Err(NameError::Empty),
        name if name.chars().count() > MAX_NAME => Err(NameError::TooLong),
        name if !name.chars().all(is_printable) => Err(NameError::Control),
        name => Ok(name.into()),
    }
}

/// Reads `Ann,Bo`.
pub fn two_names(text: &str) -> Result<[String; 2], NameError> {
    match text.split(',').collect::<Vec<&str>>()[..] {
        [first, second] if first.trim() == second.trim() => Err(NameError::Same),
        [first, second] => Ok([name(first)?, name(second)?]),
        _ => Err(NameError::NotTwo),
    }
}

/// Checked here and not by clap, whose message would repeat the word.
pub fn password(word: Option<&str>) -> Result<Password, PasswordError> {
    match word {
        None => Ok(Password::default()),
        // An empty variable means no password. An empty option is more likely a script's mistake,
        // which would let anyone in.
        Some("") if env::var_os("TTT_PASSWORD").is_none_or(|word| !word.is_empty()) => {
            Err(PasswordError::Empty)
        }
        Some(word) if word.chars().count() > MAX_PASSWORD => Err(PasswordError::TooLong),
        Some(word) => Ok(Password::new(word)),
    }
}

pub fn credentials(config: &Config) -> Credentials {
    Credentials { identity: key(), password: config.password.clone() }
}

/// The account's key or, if none can be kept, one that lasts as long as this process.
pub fn key() -> Identity {
    static KEY: LazyLock<Identity> = LazyLock::new(|| {
        Store::locate().and_then(|store| store.identity()).unwrap_or_else(|error| {
            // A key that cannot be made has a cause that also stops the match from being saved,
            // which is told then.
            if matches!(error, StoreError::Damaged { .. }) {
                warn(format_args!("{error}. This run has a new key, which is not saved."));
            }
            Identity::random()
        })
    });
    KEY.clone()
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
