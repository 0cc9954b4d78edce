//! How a game came about, which its players have to be able to tell.

use crate::board::Shape;

pub const PASSWORD_NEEDED: &str = "The other player must also give the password.";

#[derive(Clone)]
pub struct Occasion {
    /// The board to explain until there is a game.
    pub first_shape: Shape,
    pub solo: bool,
    /// The options that the command to continue a game keeps, each with a space before it.
    pub kept_options: String,
    /// For a guest, what it is joining, such as `attic, port 4000`.
    pub host: String,
    /// For a host, how it can be joined.
    #[cfg_attr(
        not(feature = "gui"),
        expect(dead_code, reason = "a terminal has printed it already")
    )]
    pub invitation: Option<Invitation>,
}

/// What the other player needs to know.
#[derive(Clone)]
pub struct Invitation {
    pub hosting: String,
    pub join: String,
    /// The same command with each of this machine's addresses, since names often do not resolve.
    pub alternatives: Vec<String>,
    pub needs_password: bool,
}

impl Invitation {
    pub fn join_lines(&self) -> String {
        let mut lines = format!("Join with: {}\n", self.join);
        for command in &self.alternatives {
            lines += &format!("       or: {command}\n");
        }
        if self.needs_password {
            lines += &format!("{PASSWORD_NEEDED}\n");
        }
        lines
    }
}
