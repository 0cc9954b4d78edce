// A real `ttts --web`, pages in a headless Chromium, and a network between them that can fail.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { existsSync } from "node:fs";
import net from "node:net";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PATIENCE_MS = 45_000;
const BINARIES = process.env.TTT_BINARIES ?? fileURLToPath(new URL("../../target/debug", import.meta.url));

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function launch() {
  const candidates = process.env.PATH.split(":").map((folder) => path.join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert(executablePath, "chromium is not on PATH, and CHROMIUM is not set");
  return chromium.launch({ executablePath });
}

// One of the two programs, scripted through a pipe.
export class Program {
  output = "";
  errors = "";
  #read = 0;
  #news = new EventEmitter();

  constructor(test, name, options, env = {}) {
    this.process = spawn(path.join(BINARIES, name), options, { env: { TTT_NO_LAN: "1", ...env } });
    this.exit = once(this.process, "close");
    this.process.stdout.setEncoding("utf8").on("data", (text) => {
      this.output += text;
      this.#news.emit("output");
    });
    this.process.stderr.setEncoding("utf8").on("data", (text) => { this.errors += text; });
    test.after(() => this.process.kill("SIGKILL"));
  }

  type(...lines) {
    this.process.stdin.write(`${lines.join("\n")}\n`);
  }

  // Waits for a phrase that comes after the last one waited for.
  async expect(phrase) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!this.output.includes(phrase, this.#read)) {
      await once(this.#news, "output", { signal })
        .catch(() => assert.fail(`no "${phrase}" in:\n${this.output}${this.errors}`));
    }
    this.#read = this.output.indexOf(phrase, this.#read) + phrase.length;
  }
}

export async function host(test, options = [], env = {}) {
  const program = new Program(test, "ttts", ["--web", "--bind", "127.0.0.1", "--name", "Ada", ...options], env);
  await program.expect("Waiting for a player to join");
  [, program.link, program.port] = program.output.match(/Or in a browser: (\S+:(\d+)\/)/);
  return program;
}

// Relays to the host. While it is down nothing passes and nothing is closed, as in a real outage,
// and the connections of that time stay dead afterwards.
export async function network(test, { port }) {
  const sockets = new Set();
  const relay = {
    up: true,
    // Lets the next intent through, but cuts the connection before its reply.
    loseNextReply: false,
    fail() {
      relay.up = false;
      for (const socket of sockets) socket.unpipe();
    },
  };
  const keep = (socket) => {
    sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
    return socket;
  };
  const server = net.createServer((near) => {
    keep(near).once("data", (first) => {
      if (!relay.up) return;
      const far = keep(net.connect(port, "127.0.0.1"));
      far.write(first);
      near.pipe(far);
      if (relay.loseNextReply && first.includes("POST /act")) {
        relay.loseNextReply = false;
        far.once("data", () => near.destroy());
      } else {
        far.pipe(near);
      }
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  relay.link = `http://127.0.0.1:${server.address().port}/`;
  return relay;
}

// A page, driven only by the roles and names that a screen reader would use.
export class Guest {
  static async open(test, browser, link, device = {}) {
    const context = await browser.newContext(device);
    context.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error()));
    context.on("console", (line) => /Content.Security.Policy/.test(line.text()) && faults.push(line.text()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    return Guest.#tab(context, link);
  }

  static async #tab(context, link) {
    const guest = new Guest();
    [guest.context, guest.page] = [context, await context.newPage()];
    await guest.page.goto(link);
    return guest;
  }

  newTab(link) {
    return Guest.#tab(this.context, link);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  box(name) {
    return this.page.getByRole("textbox", { name });
  }

  press(name) {
    return this.button(name).click();
  }

  sees(text, role = "status") {
    return this.page.getByRole(role).filter({ hasText: text }).waitFor();
  }

  async join(name = "Bo", password = "") {
    await this.box("Name").fill(name);
    if (password) await this.box("Password").fill(password);
    await this.press("Join");
  }

  async play(...squares) {
    for (const square of squares) {
      await this.press(square);
      await this.page.getByRole("button", { name: new RegExp(`^${square}, [XO]$`) }).waitFor();
    }
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async say(text) {
    await this.box("Chat").fill(text);
    await this.box("Chat").press("Enter");
  }
}
