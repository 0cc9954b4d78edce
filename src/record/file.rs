//! Records on disk. This is the only part of `record` that does I/O.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::error::ReadError;
use super::loaded::{LoadedGame, read};
use crate::board::Shape;

const MAX_MEGABYTES: u64 = 16;
const MAX_BYTES: u64 = MAX_MEGABYTES << 20;
/// The name for a saved game, unless it is taken.
pub const FILE_NAME: &str = "game.sgf";

#[derive(Debug, Error)]
#[error("cannot load {file}: {why}")]
pub struct LoadError {
    file: String,
    why: LoadFailure,
}

#[derive(Debug, Error)]
enum LoadFailure {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is over the limit of {MAX_MEGABYTES} MB")]
    TooLarge,
    #[error(transparent)]
    Read(#[from] ReadError),
}

#[derive(Debug, Error)]
pub enum SaveError {
    #[error("{} already exists. Choose another name.", .0.display())]
    Exists(PathBuf),
    #[error("Cannot write {}: only a shell knows ~. Give the whole path.", .0.display())]
    Tilde(PathBuf),
    #[error("Cannot write {}: {}.", .0.display(), .1)]
    Io(PathBuf, io::Error),
}

/// Reads the game in a file, or on stdin if `path` is `-`. For `wanted`, see [`read`].
pub fn load(path: &Path, wanted: Option<Shape>) -> Result<LoadedGame, LoadError> {
    let (file, result) = if path == "-" {
        ("stdin".into(), load_from(io::stdin(), wanted))
    } else {
        let opened = File::open(path).map_err(LoadFailure::Io);
        (path.display().to_string(), opened.and_then(|file| load_from(file, wanted)))
    };
    result.map_err(|why| LoadError { file, why })
}

fn load_from(source: impl Read, wanted: Option<Shape>) -> Result<LoadedGame, LoadFailure> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(LoadFailure::TooLarge);
    }
    Ok(read(&bytes, wanted)?)
}

/// Writes `text` to a new file, and returns its path. With none given it takes the first free one
/// of `game.sgf`, `game-2.sgf` and so on.
///
/// The poll loop calls this. It is one small write with no sync, and it never opens what exists
/// already, so a FIFO or a device cannot hold it up.
pub fn save(path: Option<&Path>, text: &str) -> Result<PathBuf, SaveError> {
    if let Some(path) = path {
        return create(path.into(), text);
    }
    let mut result = create(FILE_NAME.into(), text);
    let mut number = 1;
    while let Err(SaveError::Exists(_)) = result {
        number += 1;
        result = create(FILE_NAME.replace('.', &format!("-{number}.")).into(), text);
    }
    result
}

fn create(path: PathBuf, text: &str) -> Result<PathBuf, SaveError> {
    let written = File::create_new(&path).and_then(|mut file| {
        // Half a record would only be in the way of the next try.
        file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(&path)))
    });
    match written {
        Ok(()) => Ok(path),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(SaveError::Exists(path)),
        Err(_) if path.starts_with("~") => Err(SaveError::Tilde(path)),
        Err(error) => Err(SaveError::Io(path, error)),
    }
}
