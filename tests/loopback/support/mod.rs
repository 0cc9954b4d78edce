mod account;
mod output;
mod program;

pub mod mock;
pub mod namespace;
pub mod pty;
pub mod relay;
pub mod screen;

use std::thread;
use std::time::{Duration, Instant};

pub use account::Account;
pub use output::Output;
pub use program::{Launch, Program};

/// How long anything is waited for. Only a failing test waits that long.
pub const PATIENCE: Duration = Duration::from_secs(30);

pub const TTTS: &str = env!("CARGO_BIN_EXE_ttts");

pub const MY_MOVE: &str = "Your move";
pub const WAITING: &str = "Waiting for the other player's turn";
pub const AGAIN: &str = "Play again? (y/n)";
pub const ACCEPT: &str = "Accept? (y/n)";

pub fn ttts(args: &str) -> Launch {
    Launch::new(TTTS, args)
}

pub fn tttc(args: &str) -> Launch {
    Launch::new(env!("CARGO_BIN_EXE_tttc"), args)
}

/// Plays `squares` in turn from X, waiting until both ends have shown each.
#[track_caller]
pub fn play(x: &mut Program, o: &mut Program, squares: &str) {
    for (square, mark) in squares.split(' ').zip(["X", "O"].into_iter().cycle()) {
        if mark == "X" {
            x.line(square)
        } else {
            o.line(square)
        };
        x.expect(&format!("{mark} plays {square}\n"));
        o.expect(&format!("{mark} plays {square}\n"));
    }
}

/// Waits for something that gives no event, by looking until it is so.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "it never came true that {what}");
        thread::sleep(Duration::from_millis(2));
    }
}
