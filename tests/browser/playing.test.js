// Whole matches from the page: every control, by mouse, finger and keyboard.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Guest, host, launch, phone, seated } from "./rig.js";

const browser = await launch();
after(() => browser.close());

test("a match of two games, with a review between them", async (t) => {
  const [ada, bo] = await seated(t, browser);
  await bo.sees("Waiting for the other player's turn");
  for (const name of ["5", "Undo", "Concede", "Review"]) assert(await bo.button(name).isDisabled(), name);
  assert.doesNotMatch(await bo.page.title(), /Your move/);

  ada.type("1");
  await bo.sees("Your move");
  assert.match(await bo.page.title(), /Your move/);
  assert.equal(await bo.button("1, X").getAttribute("aria-description"), "last move");
  ada.type("2", "3");
  await bo.play("4", "5");
  await bo.sees("You lose. Play again? X plays 3");
  assert.equal(await bo.page.locator("[aria-description='winning line']").count(), 3);

  await bo.press("Review");
  await bo.sees("Moves: 1 4 2 5 3", "region");
  await bo.sees("Mistake: O played 4, better was 5", "region");

  await bo.press("Yes");
  ada.type("y", "4", "5");
  await bo.play("1", "2", "3");
  await bo.sees("You win!");
  await bo.page.getByRole("img", { name: "Score: you 1, Ada 1, ties 0" }).waitFor();
  await bo.press("No");
  await ada.expect("has left");
  await ada.expect("Waiting for a player to join");
  await bo.button("Join").waitFor();
});

test("conceding and quitting ask first", async (t) => {
  const [ada, bo] = await seated(t, browser, ["--first", "you"]);
  for (const [control, question] of [["Concede", "Really concede?"], ["Quit", "Really quit?"]]) {
    await bo.press(control);
    await bo.sees(question);
    await bo.press("No");
    await bo.sees("Your move");
  }
  await bo.press("Concede");
  await bo.press("Yes");
  await ada.expect("Bo conceded");
  await bo.sees("You lose.");
  await bo.press("Quit");
  await bo.sees("Really quit?");
  await bo.press("Yes");
  await ada.expect("Bo has left");
  await bo.sees("Goodbye");
});

test("offers go both ways, and a bad board is explained", async (t) => {
  const [ada, bo] = await seated(t, browser, ["--first", "you"]);
  await bo.play("5");
  await bo.press("Undo");
  await ada.expect("Accept?");
  ada.type("y");
  await bo.sees("last move is taken back");

  await bo.press("New game");
  await ada.expect("Accept?");
  ada.type("n");
  await bo.sees("declined");

  await bo.press("Other board");
  const shape = bo.page.getByLabel("Columns");
  await shape.fill("99");
  await bo.press("Offer");
  await bo.sees("20");
  await shape.fill("7x6:4");
  await bo.page.getByLabel("Who is X").selectOption("you");
  await bo.press("Offer");
  await ada.expect("Accept?");
  ada.type("y", "new 4 you");
  await bo.button("g6").waitFor();
  await bo.sees("Accept?");
  await bo.press("Yes");
  await bo.button("g6").waitFor({ state: "detached" });
  await bo.play("d4");

  await bo.press("Help");
  await bo.page.getByRole("cell", { name: "d4" }).waitFor();
});

test("no note hides what an offer is", async (t) => {
  const [ada, bo] = await seated(t, browser);
  await bo.press("New game");
  await ada.expect("Accept?");
  ada.type("n", "new 9");
  await bo.sees("Ada offers to drop this game");
  await bo.button("5").press("Enter");
  await bo.sees(/(Not your turn|Answer the offer).*Ada offers to drop this game/s);
});

test("names and chat stay text, and chat past its limit is kept for editing", async (t) => {
  const ada = await host(t);
  const bo = await Guest.open(t, browser, ada.link);
  const markup = '<img src=x> "\\ &amp; 世界';
  await bo.join("<b>Bo</b>");
  await bo.sees("Waiting for the other");
  ada.type(`say ${markup}`);
  await bo.sees(`Ada says: ${markup}`, "log");
  await bo.say(markup);
  await ada.expect(`<b>Bo</b> says: ${markup}`);
  assert.equal(await bo.page.getByRole("log").locator("img, b").count(), 0);

  ada.type("say two  spaces");
  await bo.sees("two spaces", "log");
  assert.match(await bo.page.getByRole("log").innerText(), /two {2}spaces/);

  await bo.say("世".repeat(5000));
  await bo.sees("240");
  await bo.page.waitForFunction(() => document.activeElement.value.length === 5000);
});

test("against the computer its level shows, its reply waits, and starting afresh asks", async (t) => {
  const ada = await host(t, ["--bot", "--level", "easy", "--first", "you"]);
  const bo = await Guest.open(t, browser, ada.link, phone());
  await bo.sees("computer, level easy");
  await bo.join();
  assert(await bo.page.getByText("easy bot").evaluate((note) => note.scrollWidth <= note.clientWidth));
  const square = await bo.aim("5");
  const tappedAt = Date.now();
  await bo.page.touchscreen.tap(...square);
  await bo.page.getByRole("button", { name: /, O$/ }).waitFor();
  assert(Date.now() - tappedAt >= 400);
  await bo.press("New game");
  await bo.sees("Really start afresh?");
  await bo.press("Yes");
  await bo.button("5").waitFor();
});

test("review and Save still work after the host has said no and gone", async (t) => {
  const [ada, bo] = await seated(t, browser, ["--board", "15", "--moves", "h8,h9,i7,g9,g7,i9,a1,j9,f9"]);
  ada.type("n");
  await bo.play("k9");
  await ada.exit;
  await bo.sees("Ada has left");

  await bo.press("Review");
  await bo.sees("X played a1, better was", "region");
  const described = (words) => bo.page.locator(`[aria-description='${words}']`);
  assert.equal(await described("mistake").getAttribute("aria-label"), "a1, X");
  assert.equal(await described("better move").count(), 1);
  assert.equal(await bo.button("a1, X").getAttribute("data-number"), "7");
  await bo.press("Move 2: h9");
  await bo.button("i7").waitFor();
  await bo.press("Next");
  await bo.button("i7, X").waitFor();
  await bo.press("Close");

  const downloading = bo.page.waitForEvent("download");
  await bo.press("Save");
  const download = await downloading;
  assert.match(download.suggestedFilename(), /\.sgf$/);
  assert.match(readFileSync(await download.path(), "utf8"), /GM\[4\].*;B\[hh\]\s*;W\[hi\]/s);
});

test("the keyboard alone plays and answers", async (t) => {
  const ada = await host(t, ["--position", "XX./OO./...", "--first", "you"]);
  const bo = await Guest.open(t, browser, ada.link);
  await bo.box("Name").press("Enter");
  await bo.sees("Your move");
  await bo.keys("ArrowUp", "ArrowUp", "ArrowRight", "Enter");
  await bo.sees("You win!");
  ada.type("y");
  await bo.keys("Tab", "Enter");
  await ada.expect("Game 2");

  ada.type("1", "2");
  await bo.sees("Your move");
  await bo.keys("9");
  await bo.sees("X plays 2");
  await bo.button("Quit").press("Enter");
  await bo.sees("Really quit?");
  await bo.keys("Escape");
  await bo.sees("Your move");
  assert.equal(await bo.page.locator(":focus").innerText(), "Quit");
});

test("a turn buzzes, and a match keeps the screen awake", async (t) => {
  const ada = await host(t);
  const bo = await Guest.open(t, browser, "about:blank");
  await bo.page.addInitScript(() => {
    window.calls = [];
    navigator.vibrate = () => window.calls.push("buzz");
    navigator.wakeLock.request = async () => {
      window.calls.push("awake");
      return { release: () => window.calls.push("release") };
    };
  });
  await bo.page.goto(ada.link);
  await bo.join();
  await bo.sees("Waiting for the other");
  ada.type("5");
  await bo.sees("Your move");
  ada.process.kill("SIGTERM");
  await bo.sees("has left");
  assert.deepEqual(await bo.page.evaluate(() => window.calls), ["awake", "buzz", "release"]);
});
