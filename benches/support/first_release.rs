//! The first release, to measure against.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const FIRST_RELEASE: &str = "babc039";
/// Names a directory with that release's programs in it, to save building them.
const BUILT_RELEASE: &str = "TTT_FIRST_RELEASE";

/// The directory that holds its `ttts` and `tttc`.
pub fn first_release() -> PathBuf {
    env::var_os(BUILT_RELEASE).map_or_else(build, PathBuf::from)
}

/// Builds it from git history, and gives the directory of its binaries. Cargo reuses the build.
fn build() -> PathBuf {
    let tree = Path::new(env!("CARGO_TARGET_TMPDIR")).join(FIRST_RELEASE);
    fs::create_dir_all(&tree).expect("the target directory is writable");
    let (archive, target) = (tree.join("source.tar"), tree.join("target"));
    let run = |command: &mut Command| {
        let is_done = command.status().is_ok_and(|status| status.success());
        assert!(is_done, "{command:?} failed. {BUILT_RELEASE} can name a build of {FIRST_RELEASE}");
    };
    let repository = env!("CARGO_MANIFEST_DIR");
    run(Command::new("git").args(["-C", repository, "archive", FIRST_RELEASE, "-o"]).arg(&archive));
    run(Command::new("tar").arg("-xf").arg(&archive).current_dir(&tree));
    run(Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--release", "--locked", "--bins", "--target-dir"])
        .arg(&target)
        .current_dir(&tree));
    target.join("release")
}
