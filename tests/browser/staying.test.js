// Who gets the seat, and what a reload, a second tab or an outage costs.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Guest, Program, host, launch, network } from "./rig.js";

const browser = await launch();
after(() => browser.close());

test("only Join with the password takes the seat, and no log holds a secret", async (t) => {
  const ada = await host(t, ["--password", "sesame"], { RUST_LOG: "trace" });
  const bo = await Guest.open(t, browser, ada.link);
  await bo.join("Bo", "guess");
  await bo.sees("wrong password", "alert");
  assert.doesNotMatch(ada.output, /Game 1/);
  await bo.join("Bo", "sesame");
  await bo.sees("Waiting for the other player's turn");

  const cy = await Guest.open(t, browser, ada.link);
  await cy.join("Cy", "sesame");
  await cy.sees("game in progress", "alert");

  const key = new URL(bo.page.url()).hash.slice(1);
  assert.match(key, /^[0-9a-f]{32}$/);
  assert.match(ada.errors, /\/events/);
  assert(!ada.errors.includes(key) && !ada.errors.includes("sesame"));
});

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
  const wifi = await network(t, ada);
  const bo = await Guest.open(t, browser, wifi.link);
  await bo.join();
  await bo.sees("Your move");
  wifi.fail();
  await bo.press("5");
  assert.equal(await bo.button("5").getAttribute("class"), "chosen");
  await bo.sees("Reconnecting");
  assert(await bo.button("Quit").isDisabled());
  wifi.up = true;
  await ada.expect("X plays 5");

  wifi.loseNextReply = true;
  await bo.say("once");
  await bo.sees("Reconnecting");
  await bo.sees("Waiting for the other");
  await bo.say("done");
  await ada.expect("Bo says: done");
  assert.equal(ada.output.match(/Bo says: once/g).length, 1);
  assert.doesNotMatch(ada.output, /has left|connection lost/);
});

test("the host is told of a long outage and of its end, and a move in flight is not lost", async (t) => {
  const ada = await host(t, ["--first", "you"]);
  const wifi = await network(t, ada);
  const bo = await Guest.open(t, browser, wifi.link);
  await bo.join();
  ada.type("4", "5");
  await bo.play("1");
  await bo.button("4, O").waitFor();
  wifi.fail();
  await bo.press("2");
  await ada.expect("connection lost");
  await bo.sees("Reconnecting");
  wifi.up = true;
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
  await bo.join();
  await bo.sees("game in progress", "alert");
  cy.type("q", "y");
  await ada.expect("Cy has left");
  await bo.join();
  await bo.sees("Your move");
});

test("the page says so when the host quits, and when it is killed", async (t) => {
  for (const [signal, words] of [["SIGTERM", "Ada has left"], ["SIGKILL", "the host has left"]]) {
    const ada = await host(t);
    const bo = await Guest.open(t, browser, ada.link);
    await bo.join();
    await bo.sees("Waiting for the other");
    ada.process.kill(signal);
    await bo.sees(words);
    assert(await bo.button("New game").isDisabled());
  }
});

test("a page whose host was restarted asks to join again", async (t) => {
  const ada = await host(t);
  const bo = await Guest.open(t, browser, ada.link);
  await bo.join();
  await bo.sees("Waiting for the other");
  ada.process.kill("SIGKILL");
  await ada.exit;
  const again = await host(t, [ada.port]);
  await bo.sees("old match is gone");
  assert.doesNotMatch(again.output, /Game 1/);
  await bo.press("Join");
  await again.expect("Game 1");
});
