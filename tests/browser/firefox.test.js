// A game in Firefox. Playwright drives only its own build of it, so this goes through Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { PATIENCE_MS, eventually, findProgram, host, newFolder } from "./rig.js";

test("Firefox joins, plays, chats, reloads and reviews", async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? findProgram("firefox-esr"),
    env: { ...process.env, HOME: newFolder() },
    extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0 },
    timeout: 2 * PATIENCE_MS,
  });
  t.after(() => browser.close());
  const ada = await host(t, ["--password", "word"]);
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (fault) => faults.push(fault));
  const sees = (text) => eventually(text, () => page.evaluate((words) => document.body.innerText.includes(words), text));
  const press = async (selector) => {
    await eventually(`${selector} takes a click`, () => page.evaluate((wanted) => (
      document.querySelector(wanted)?.offsetParent && !document.querySelector("[data-settling], .sending")
    ), selector));
    await page.click(selector);
  };

  await page.setViewport({ width: 800, height: 600 });
  await page.goto(ada.link);
  await press("#enter");
  ada.type("1", "2", "3");
  for (const square of ["4", "5"]) {
    await press(`#board [aria-label="${square}"]:not([aria-disabled])`);
    await ada.expect(`O plays ${square}`);
  }
  await sees("You lose.");
  await page.keyboard.type("well played\n");
  ada.type("y");
  await ada.expect("says: well played");
  await page.reload();
  await press("#controls button:nth-child(7)");
  await sees("Mistake: O played 4, better was 5");

  const square = await (await page.$("#board button")).boundingBox();
  assert(square.width > 100 && Math.abs(square.width - square.height) < 1);
  assert.deepEqual(faults, []);
});
