//! How a host can be joined.

pub const PASSWORD_NEEDED: &str = "The other player must also give the password.";

/// What the other player needs to know.
#[derive(Clone)]
pub struct Invitation {
    pub hosting: String,
    pub join: String,
    /// Other commands that join: one for each of this machine's addresses, and then `tttc` alone.
    /// Each ends in a shell comment that says which network it is for.
    pub alternatives: Vec<String>,
    pub needs_password: bool,
    /// For a browser, with `--web`.
    pub link: Option<String>,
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
        lines + &self.browser_line()
    }

    pub fn browser_line(&self) -> String {
        self.link.as_ref().map(|link| format!("Or in a browser: {link}\n")).unwrap_or_default()
    }
}
