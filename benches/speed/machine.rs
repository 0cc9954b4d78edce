//! Network namespaces, which stand for machines. They need `unshare`, `ip` and `nft`, but not root.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use crate::support::Program;

const IN_NAMESPACE: &str = "TTT_BENCH_IN_NAMESPACE";
pub const HOST_IP: &str = "192.168.77.10";
pub const GUEST_IP: &str = "192.168.77.20";

/// Starts the benchmark again as root of a network of its own, where the system allows that.
pub fn enter_private_network() {
    let inside = || {
        let script = "PATH=$PATH:/usr/sbin:/sbin; ip link set lo up && exec \"$@\"";
        let mut command = Command::new("unshare");
        command.args(["--net", "--map-root-user", "sh", "-c", script, "sh"]).env(IN_NAMESPACE, "1");
        command
    };
    if !is_private() && inside().arg("true").status().is_ok_and(|status| status.success()) {
        let this_program = env::current_exe().expect("this program has a path");
        let error = inside().arg(this_program).args(env::args().skip(1)).exec();
        panic!("cannot start again in a network namespace: {error}");
    }
}

fn is_private() -> bool {
    env::var_os(IN_NAMESPACE).is_some()
}

/// Whether machines can be made. If not, says that `what` is left out.
pub fn can_measure(what: &str) -> bool {
    if !is_private() {
        println!("{what}: not measured, since no network namespace can be made.");
    }
    is_private()
}

pub struct Machine {
    /// An idle process, which keeps the namespace alive.
    holder: Program,
}

impl Machine {
    /// A host's and a guest's machine, on one wire that leads nowhere else.
    pub fn pair() -> [Self; 2] {
        let [host, guest] = [Self::new(), Self::new()];
        host.run(&format!("ip link add eth0 type veth peer name eth0 netns {}", guest.holder.id()));
        for (machine, ip) in [(&host, HOST_IP), (&guest, GUEST_IP)] {
            machine.run("ip link set lo up && ip link set eth0 addrgenmode none up");
            machine.set_address(ip);
        }
        for machine in [&host, &guest] {
            while !machine.run("ip link show eth0").contains("state UP") {
                thread::sleep(Duration::from_millis(20));
            }
        }
        [host, guest]
    }

    fn new() -> Self {
        let mut holder = Program::start("unshare", "--net cat");
        // The line comes back twice: as the terminal's echo, and from `cat` once it runs.
        holder.send("ready\n");
        holder.until("ready");
        holder.until("ready");
        Self { holder }
    }

    /// Replaces its address. `rto_min` makes TCP resend as late as it would over Wi-Fi.
    pub fn set_address(&self, ip: &str) {
        self.run(&format!(
            "ip address flush dev eth0 && ip address add {ip}/24 dev eth0 noprefixroute && \
             ip route add 192.168.77.0/24 dev eth0 rto_min 250ms"
        ));
    }

    /// Starts `program` there, with discovery on.
    pub fn start(&self, program: &str, args: &str) -> Program {
        let holder = self.holder.id();
        Program::start("nsenter", &format!("-t {holder} --net env TTT_NO_LAN= {program} {args}"))
    }

    /// Runs a shell command there, and returns its output.
    pub fn run(&self, command: &str) -> String {
        let holder = self.holder.id().to_string();
        let output =
            Command::new("nsenter").args(["-t", &holder, "--net", "sh", "-c", command]).output();
        let output = output.expect("nsenter is installed");
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }
}
