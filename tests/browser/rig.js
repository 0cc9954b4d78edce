// A real `ttts --web`, and pages in a headless Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const PATIENCE_MS = 45_000;
const BINARIES = process.env.TTT_BINARIES ?? fileURLToPath(new URL("../../target/debug", import.meta.url));

/** @typedef {import("node:test").TestContext} Test */

/** @type {(width?: number, height?: number) => import("playwright-core").BrowserContextOptions} */
export const phone = (width = 360, height = 740) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** A browser that is started with these calls no site of its own. */
const OFFLINE = ["--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"];

/** @type {(name: string) => string} */
export function findProgram(name) {
  const folders = [...process.env.PATH.split(":"), "/usr/sbin"];
  const found = folders.map((folder) => path.join(folder, name)).find(existsSync);
  assert(found, `${name} is not on PATH`);
  return found;
}

/** Names under `.test` lead to loopback. */
export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? findProgram("chromium"), args: OFFLINE });
}

const scratch = mkdtempSync(path.join(os.tmpdir(), "ttt-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** @type {() => string} */
export const newFolder = () => mkdtempSync(path.join(scratch, "test-"));

/** @type {(what: string, holds: () => unknown) => Promise<void>} */
export async function eventually(what, holds) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!await holds()) {
    assert(Date.now() < deadline, `never so: ${what}`);
    await sleep(20);
  }
}

// One of the two programs, scripted through a pipe.
export class Program {
  output = "";
  errors = "";
  #read = 0;
  #news = new EventEmitter();

  /**
   * @param {Test} test
   * @param {string} name
   * @param {string[]} options
   * @param {Record<string, string>} env
   */
  constructor(test, name, options, env = {}) {
    this.home = env.HOME ?? newFolder();
    this.process = spawn(path.join(BINARIES, name), options, { env: { TTT_NO_LAN: "1", HOME: this.home, ...env } });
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

/** @type {(test: Test, options: string[], env?: object) => Promise<Program>} */
export async function start(test, options, env = {}) {
  const program = new Program(test, "ttts", options, env);
  await program.expect("Or in a browser:");
  await program.expect("\n");
  program.port = program.output.match(/port (\d+)/)[1];
  program.link = program.output.match(/Or in a browser: (\S+)/)[1];
  return program;
}

/** @type {(test: Test, options?: string[], env?: object) => Promise<Program>} */
export function host(test, options = [], env = {}) {
  return start(test, ["--web", "--bind", "127.0.0.1", "--name", "Ada", ...options], env);
}

/** @type {(test: Test, old: Program, options?: string[]) => Promise<Program>} */
export async function resume(test, old, options = []) {
  await old.exit;
  return start(test, ["--resume", ...options], { HOME: old.home });
}

/**
 * Ada hosts, and Bo has joined from a page.
 * @type {(test: Test, browser: object, options?: string[], device?: object) => Promise<[Program, Guest]>}
 */
export async function seated(test, browser, options = [], device = {}) {
  const ada = await host(test, options);
  const bo = await Guest.open(test, browser, ada.link, device);
  await bo.join();
  await bo.button("Quit").waitFor();
  return [ada, bo];
}

// A page, driven only by the roles and names that a screen reader would use.
export class Guest {
  static async open(test, browser, link, device = {}) {
    const context = await browser.newContext({ ignoreHTTPSErrors: true, ...device });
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
    guest.context = context;
    guest.page = await context.newPage();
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

  // Where a finger would land on a button, once that takes taps.
  async aim(name) {
    await this.button(name).click({ trial: true });
    const { x, y, width, height } = await this.button(name).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async join(name = "Bo") {
    await this.box("Name").fill(name);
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
