// What must be in view is in view, on every screen.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launch, phone, seated } from "./rig.js";

const browser = await launch();
after(() => browser.close());

const SCREENS = [[320, 480], [360, 560], [390, 720], [390, 844], [568, 320], [802, 293], [1280, 720]];

/**
 * Waits until it is wholly on the screen, with nothing over its middle.
 * @type {(locator: import("playwright-core").Locator, where: string) => Promise<void>}
 */
function isInView(locator, where) {
  return eventually(`${locator} is in view at ${where}`, () => locator.evaluate((target) => {
    const { left, top, right, bottom } = target.getBoundingClientRect();
    const isUncovered = target.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && isUncovered;
  }));
}

for (const [shape, corners] of [["3", ["1", "9"]], ["15", ["a1", "o15"]], ["20", ["a1", "t20"]], ["3x20", ["a1", "c20"]]]) {
  test(`a board of ${shape}, an offer and the chat all fit, with a panel open too`, async (t) => {
    const [ada, bo] = await seated(t, browser, ["--board", shape], phone());
    ada.type("say Shall we?", "new 9");
    await bo.sees("Accept?");
    const essentials = [...corners, "Yes", "No"].map((name) => bo.button(name)).concat(bo.page.getByRole("status"));
    for (const extra of [bo.box("Chat"), bo.button("Close")]) {
      for (const [width, height] of SCREENS) {
        await bo.page.setViewportSize({ width, height });
        for (const target of [...essentials, extra]) await isInView(target, `${width}x${height}`);
        const isWhole = await bo.page.getByRole("status").evaluate((text) => text.scrollHeight <= text.clientHeight + 1);
        assert(isWhole, `the offer is cut off at ${width}x${height}`);
      }
      await bo.press("Help");
    }
  });
}

test("a new line is signalled while the log is scrolled up", async (t) => {
  const [ada, bo] = await seated(t, browser, [], phone());
  ada.type(...Array.from({ length: 20 }, (_, count) => `say line ${count}`), "5");
  await bo.sees("line 19", "log");
  const log = bo.page.getByRole("log");
  await log.evaluate((target) => new Promise((done) => {
    requestAnimationFrame(() => {
      target.addEventListener("scroll", done);
      target.scrollTop = 0;
    });
  }));
  await bo.play("1");
  ada.type("say newest");
  await bo.press("New message");
  await isInView(log.getByText("newest"), "the log's end");
});
