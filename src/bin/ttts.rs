//! Hosts a game of tic-tac-toe.

fn main() -> std::process::ExitCode {
    ttt::host()
}
