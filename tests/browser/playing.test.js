// Whole matches from the page: every control, by mouse, finger and keyboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Guest, PHONE, host, launch } from "./rig.js";

const browser = await launch();
after(() => browser.close());

async function seated(t, options = [], device = {}) {
  const ada = await host(t, options);
  const bo = await Guest.open(t, browser, ada.link, device);
  await bo.join();
  await ada.expect("Game 1");
  return [ada, bo];
}

test("a match of two games, with a review between them", async (t) => {
  const [ada, bo] = await seated(t);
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
  const [ada, bo] = await seated(t, ["--first", "you"]);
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

test("a double click answers only one question", async (t) => {
  const [ada, bo] = await seated(t, ["--first", "you"]);
  await bo.press("Concede");
  await bo.press("Yes");
  await bo.sees("Play again?");
  await bo.press("Quit");
  await bo.sees("Really quit?");
  await bo.button("No").dblclick();
  ada.type("y");
  await bo.sees("Play again?");
  await bo.press("Yes");
  await ada.expect("Game 2");
});

test("offers go both ways, and a bad board is explained", async (t) => {
  const [ada, bo] = await seated(t, ["--first", "you"]);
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
  await bo.sees("19");
  await bo.press("Four in a row");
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
  const [ada, bo] = await seated(t);
  await bo.press("New game");
  await ada.expect("Accept?");
  ada.type("n", "new 9");
  await bo.sees("Ada offers to drop this game");
  await bo.button("5").click({ force: true });
  await bo.sees(/Ada offers to drop this game.*(Not your turn|Answer the offer)/s);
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

  await bo.say("x".repeat(241));
  await bo.sees("240");
  await bo.page.waitForFunction(() => document.activeElement.value.length === 241);
});

test("a finger chooses a small square first, and the largest board fits a phone", async (t) => {
  const [ada, bo] = await seated(t, ["--board", "19", "--first", "you"], PHONE);
  await bo.button("j9").tap();
  await bo.sees("Tap j9 again");
  await bo.button("j10").tap();
  await bo.sees("Tap j10 again");
  await bo.button("j10").tap();
  await ada.expect("X plays j10");
  assert.doesNotMatch(ada.output, /plays j9/);
  assert.equal(await bo.page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("a small phone shows the whole classic game, and goes back to it from the help", async (t) => {
  const [, bo] = await seated(t, [], { ...PHONE, viewport: { width: 360, height: 640 } });
  await bo.sees("Waiting for the other");
  assert.equal(await bo.page.evaluate(() => document.documentElement.scrollHeight), 640);
  await bo.press("Help");
  assert(await bo.page.evaluate(() => scrollY > 0));
  await bo.press("Help");
  assert.equal(await bo.page.evaluate(() => scrollY), 0);
});

test("a finger plays a large square at once, against the computer", async (t) => {
  const [ada, bo] = await seated(t, ["--bot", "--first", "you"], PHONE);
  await bo.button("5").tap();
  await ada.expect("X plays 5");
  await bo.page.getByRole("button", { name: /, O$/ }).waitFor();
});

test("the keyboard alone plays and answers", async (t) => {
  const ada = await host(t, ["--position", "XX./OO./...", "--first", "you"]);
  const bo = await Guest.open(t, browser, ada.link);
  await bo.box("Name").press("Enter");
  await bo.sees("Your move");
  await bo.keys("ArrowUp", "ArrowUp", "ArrowRight", "Enter");
  await bo.sees("You win!");
  ada.type("y");
  await bo.keys("y");
  await ada.expect("Game 2");
  assert.match(ada.output, /Guest \d{4} is/);

  ada.type("1", "2");
  await bo.sees("Your move");
  await bo.keys("9");
  await bo.sees("X plays 2");
  await bo.button("Quit").press("Enter");
  await bo.sees("Really quit?");
  await bo.keys("Escape");
  await bo.sees("Your move");
  await bo.button("Concede").press("Enter");
  await bo.sees("Really concede?");
  await bo.keys("y");
  await bo.sees("Play again?");
  assert.equal(await bo.page.getByRole("group", { name: "Board" }).locator(":focus").count(), 1);
});
