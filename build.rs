//! Links GCC's unwinder into the two programs, where there is one to link.
//!
//! The standard library asks for it only to print backtraces. As a shared library it costs 130 kB of
//! resident memory, and linked in 25 kB of disk.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = env::var("TARGET").unwrap_or_default();
    if target.ends_with("linux-gnu")
        && env::var("HOST").is_ok_and(|host| host == target)
        && let Ok(output) = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output()
        && let Ok(answer) = String::from_utf8(output.stdout)
        && Path::new(answer.trim()).is_absolute()
    {
        // It follows the shared library on the command line, so it would otherwise not be searched.
        for argument in ["-Wl,--whole-archive", answer.trim(), "-Wl,--no-whole-archive"] {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
}
