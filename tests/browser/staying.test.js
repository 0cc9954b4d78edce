// Who gets the seat, and what a reload, a second tab or an outage costs.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { proxy } from "./proxies.js";
import { Guest, Program, host, launch, resume, seated } from "./rig.js";

const browser = await launch();
after(() => browser.close());

test("a reload, a new tab and a copied address all come back to the match", async (t) => {
  const ada = await host(t, ["--first", "you"]);
  const bo = await Guest.open(t, browser, ada.link);
  await bo.join();
  ada.type("4", "5");
  await bo.play("1");
  await bo.page.reload();
  await bo.play("2");
  const tab = await bo.newTab(ada.link);
  await tab.button("2, X").waitFor();
  const scanner = await Guest.open(t, browser, bo.page.url());
  await scanner.play("3");
  for (const page of [bo, tab, scanner]) await page.sees("You win!");
  assert.doesNotMatch(ada.output, /has left|connection lost/);
});

test("tabs past the limit make way, and can be taken up again", async (t) => {
  const ada = await host(t, ["--first", "you"]);
  const bo = await Guest.open(t, browser, ada.link);
  await bo.join();
  await bo.sees("Your move");
  for (let count = 0; count < 7; count++) await (await bo.newTab(ada.link)).sees("Your move");
  await bo.press("Play here");
  await bo.play("5");
});

test("a move made in a short outage arrives, and a lost reply repeats nothing", async (t) => {
  const ada = await host(t, ["--first", "you"]);
  const wifi = Object.assign(await proxy(t), { port: ada.port });
  const bo = await Guest.open(t, browser, wifi.link);
  await bo.join();
  await bo.sees("Your move");
  wifi.isUp = false;
  await bo.press("5");
  assert.equal(await bo.button("5").getAttribute("class"), "chosen");
  await bo.sees("Reconnecting");
  assert(await bo.button("Quit").isDisabled());
  wifi.isUp = true;
  await ada.expect("X plays 5");

  wifi.losesNextReply = true;
  await bo.say("once");
  await bo.say("done");
  await ada.expect("Bo says: done");
  assert.equal(ada.output.match(/Bo says: once/g).length, 1);
  assert.doesNotMatch(ada.output, /has left|connection lost/);
});

test("the host is told of a long outage and of its end, and a move in flight is not lost", async (t) => {
  const ada = await host(t, ["--first", "you"]);
  const wifi = Object.assign(await proxy(t), { port: ada.port });
  const bo = await Guest.open(t, browser, wifi.link);
  await bo.join();
  ada.type("4", "5");
  await bo.play("1");
  await bo.button("4, O").waitFor();
  wifi.isUp = false;
  await bo.press("2");
  await ada.expect("connection lost");
  await bo.sees("Reconnecting");
  wifi.isUp = true;
  await ada.expect("Rejoined");
  await bo.button("2, X").waitFor();
  await bo.play("3");
  await bo.sees("You win!");
});

test("a page that the browser takes offline says so, and catches up", async (t) => {
  const ada = await host(t);
  const bo = await Guest.open(t, browser, ada.link);
  await bo.join();
  await bo.sees("Waiting for the other");
  await bo.context.setOffline(true);
  await bo.sees("Reconnecting");
  ada.type("5");
  await ada.expect("X plays 5");
  await bo.context.setOffline(false);
  await bo.play("1");
});

test("the seat passes between a terminal and a page", async (t) => {
  const ada = await host(t, ["--first", "you"]);
  const cy = new Program(t, "tttc", [ada.port, "--name", "Cy"]);
  await cy.expect("Your move");
  const bo = await Guest.open(t, browser, ada.link);
  await bo.sees("game in progress");
  await bo.join();
  await bo.sees("game in progress", "alert");
  cy.type("q", "y");
  await bo.sees("Ada invites you");
  await bo.join();
  await bo.sees("Your move");
});

test("with a password only the full link is seated, and no log holds a secret", async (t) => {
  const ada = await host(t, ["--password", "sesame"], { RUST_LOG: "trace" });
  const [bare, code] = ada.link.split("#");
  const bo = await Guest.open(t, browser, bare);
  await bo.sees("full link", "alert");
  assert.equal(await bo.page.getByLabel("Password").count(), 0);
  await bo.page.goto(`${bare}#wrong`);
  await bo.join();
  await bo.sees(/wrong.*full link/, "alert");
  assert.doesNotMatch(ada.output, /Game 1/);
  await bo.page.goto(`${bare}#${code.toUpperCase()}`);
  await bo.join();
  await bo.sees("Waiting for the other player's turn");

  const [, secret] = bo.page.url().match(/\.([0-9a-f]{64})$/);
  assert.match(ada.errors, /\/state/);
  for (const word of [secret, code, "sesame"]) assert(!ada.errors.includes(word), word);
});

test("the joined address works when it is pasted into a tab that shows the lobby", async (t) => {
  const [ada, bo] = await seated(t, browser, ["--first", "you"]);
  const laptop = await Guest.open(t, browser, ada.link);
  await laptop.sees("game in progress");
  await laptop.page.goto(bo.page.url());
  await laptop.play("5");
});

test("a Join whose reply is late seats its guest all the same", async (t) => {
  const ada = await host(t, ["--first", "you"]);
  const slow = Object.assign(await proxy(t), { port: ada.port, delay: (url) => (url === "/join" ? 10_000 : 0) });
  const bo = await Guest.open(t, browser, slow.link);
  await bo.join();
  await bo.play("5");
  assert.equal(await bo.page.getByRole("alert").count(), 0);
});

for (const [signal, words] of [["SIGTERM", "Ada has left"], ["SIGKILL", "the host has left"]]) {
  test(`after ${signal} the page says so, and is back in the resumed match with no tap`, async (t) => {
    const ada = await host(t, ["--first", "you"]);
    const tunnel = Object.assign(await proxy(t), { port: ada.port });
    const bo = await Guest.open(t, browser, tunnel.link);
    await bo.join();
    await bo.play("5");
    ada.type("1");
    await bo.sees("O plays 1");
    await bo.say("saved by now");
    await ada.expect("saved by now");
    ada.process.kill(signal);
    await bo.sees(words);
    assert(await bo.button("New game").isDisabled());

    const again = await resume(t, ada);
    await again.expect("Rejoined");
    await bo.play("9");
    await again.expect("X plays 9");
    assert(await bo.button("1, O").isVisible());
  });
}

test("a match that the host ended with a no resumes at the next game, under the same link", async (t) => {
  const [ada, bo] = await seated(t, browser, ["--position", "XX./OO./...", "--first", "you", "--password", "word"]);
  ada.type("n");
  await bo.play("3");
  await bo.sees("Ada has left");
  await bo.press("Review");
  const again = await resume(t, ada, ["--password", "word"]);
  assert.equal(again.link, ada.link);
  again.type("5");
  await bo.play("1");
  await bo.page.reload();
  await bo.page.getByRole("img", { name: "Game 2: you are O. Score: you 1, Ada 0, ties 0" }).waitFor();
});

test("chat that is sent into an outage is owned up to until it arrives", async (t) => {
  const ada = await host(t, ["--first", "you"]);
  const wifi = Object.assign(await proxy(t), { port: ada.port });
  const bo = await Guest.open(t, browser, wifi.link);
  await bo.join();
  await bo.sees("Your move");
  wifi.isUp = false;
  await bo.say("still there?");
  await bo.sees("may not have arrived");
  wifi.isUp = true;
  await bo.sees("You say: still there?", "log");
  await bo.play("5");
  await ada.expect("Bo says: still there?");
});

test("a host that starts afresh gets no guest unasked, and nothing of the old match stays", async (t) => {
  const [ada, bo] = await seated(t, browser);
  await bo.say("private");
  await bo.sees("private", "log");
  await bo.box("Chat").fill("unsent");
  ada.process.kill("SIGKILL");
  await ada.exit;
  const again = await host(t, [ada.port]);
  await bo.sees("no longer open");
  assert.doesNotMatch(again.output, /Game 1/);
  await bo.join();
  await bo.sees("Game 1", "log");
  assert.equal(await bo.box("Chat").inputValue(), "");
  assert.doesNotMatch(await bo.page.getByRole("log").innerText(), /private/);
});
