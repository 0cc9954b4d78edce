//! Network namespaces, which need root, `ip` and `nft`. The tests that use them are ignored by a
//! plain `cargo test`, and run by `.ci/run`.

use std::process::{self, Command};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Launch, eventually};

/// A machine with nothing but loopback, until it is given more.
pub struct Namespace {
    id: String,
    name: &'static str,
}

impl Namespace {
    /// `name` is the machine's name.
    pub fn new(name: &'static str) -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let id = format!("ttt-{}-{}", process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        assert!(Command::new("ip").args(["netns", "add", &id]).status().unwrap().success());
        let namespace = Self { id, name };
        namespace.run("ip link set lo up");
        namespace
    }

    /// `attic` at 192.168.77.10 and `porch` at 192.168.77.20, on one wire that leads nowhere else.
    pub fn home() -> (Self, Self) {
        let (attic, porch) = (Self::new("attic"), Self::new("porch"));
        attic.run(&format!("ip link add eth0 type veth peer name eth0 netns {}", porch.id));
        for (machine, number) in [(&attic, 10), (&porch, 20)] {
            machine.run(&format!(
                "ip link set eth0 addrgenmode none up && \
                 ip address add 192.168.77.{number}/24 dev eth0 && \
                 ip address add fe80::{number}/64 dev eth0 nodad"
            ));
        }
        attic.await_link("eth0");
        porch.await_link("eth0");
        (attic, porch)
    }

    /// Adds an interface with nobody at its far end.
    pub fn add_interface(&self, name: &str, address: &str) {
        self.run(&format!(
            "ip link add name {name} type veth peer name far-{name} && \
             ip link set far-{name} addrgenmode none up && ip link set {name} up && \
             ip address add {address} dev {name}"
        ));
        self.await_link(name);
    }

    fn await_link(&self, interface: &str) {
        eventually("the link is up", || {
            self.run(&format!("ip link show {interface}")).contains("state UP").then_some(())
        });
    }

    /// Nothing can leave the namespace, so discovery is on. With no `resolv.conf` to speak of, the
    /// name server is the namespace's own 127.0.0.1.
    pub fn inside(&self, launch: Launch) -> Launch {
        let script = format!(
            "echo {} > /proc/sys/kernel/hostname; [ ! -e /etc/resolv.conf ] || \
             mount --bind /dev/null /etc/resolv.conf && exec \"$@\"",
            self.name
        );
        let wrapper = ["ip", "netns", "exec", &self.id, "unshare", "--uts", "sh", "-c"];
        launch.under(&[&script, "sh"]).under(&wrapper).env("TTT_NO_LAN", "")
    }

    /// Runs a shell command, and gives its output.
    pub fn run(&self, command: &str) -> String {
        let mut shell = self.inside(Launch::new("sh", "-c").arg(command)).start();
        shell.exits(0);
        shell.out.text()
    }

    /// Has the firewall apply this `nft` rule to what comes in (`input`) or goes out (`output`).
    pub fn filter(&self, hook: &str, rule: &str) {
        self.run(&format!(
            "nft 'flush ruleset; add table inet wall; \
             add chain inet wall rules {{ type filter hook {hook} priority 0; }}; \
             add rule inet wall rules {rule}'"
        ));
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        let _ = Command::new("ip").args(["netns", "delete", &self.id]).status();
    }
}
