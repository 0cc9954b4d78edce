// No stray tap or key costs anything. These tap at a place, as a finger does, whatever is there by then.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { proxy } from "./proxies.js";
import { Guest, host, launch, phone, seated } from "./rig.js";

const browser = await launch();
after(() => browser.close());

/**
 * Makes the page tap at `place` in the instant that `selector` first matches, as the second half of
 * a double tap would. It runs in the page, so that a slow machine cannot make it late.
 * @type {(guest: Guest, place: number[], selector: string) => Promise<void>}
 */
function tapWhen(guest, place, selector) {
  return guest.page.evaluate(([[x, y], wanted]) => {
    window.tapped = new Promise((done) => {
      const watch = new MutationObserver(() => {
        if (!document.querySelector(wanted)) return;
        watch.disconnect();
        document.elementFromPoint(x, y).dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
        done();
      });
      watch.observe(document.body, { subtree: true, attributes: true });
    });
  }, [place, selector]);
}

/** @type {(guest: Guest) => Promise<void>} */
const tapped = (guest) => guest.page.evaluate(() => window.tapped);

test("a double tap on Join plays no square", async (t) => {
  const ada = await host(t, ["--first", "you"]);
  const bo = await Guest.open(t, browser, ada.link, phone(390, 844));
  await tapWhen(bo, await bo.aim("Join"), ".seated");
  await bo.join();
  await tapped(bo);
  await bo.play("1");
  await ada.expect("plays");
  assert.deepEqual(ada.output.match(/plays \d/g), ["plays 1"]);
});

test("nothing moves when a panel, a move, a chat or a question comes", async (t) => {
  const [ada, bo] = await seated(t, browser, [], phone(390, 720));
  const places = () => Promise.all([/^9/, "Quit", "Send"].map((name) => bo.button(name).boundingBox()));
  const before = await places();
  for (const panel of ["Help", "Other board"]) {
    await bo.press(panel);
    assert.deepEqual(await bo.button("9").boundingBox(), before[0]);
    await bo.press("Close");
  }
  ada.type("1", `say ${"long ".repeat(40)}`, "new 19");
  await bo.play("5");
  await bo.sees("Accept?");
  assert.deepEqual(await places(), before);
});

test("No, tapped twice on a slow link, answers only one question", async (t) => {
  const ada = await host(t, ["--position", "XX./OO./...", "--first", "you"]);
  const link = Object.assign(await proxy(t), { port: ada.port });
  const bo = await Guest.open(t, browser, link.link, phone());
  await bo.join();
  await bo.play("3");
  await bo.press("Quit");
  await bo.sees("Really quit?");
  link.delay = (url) => (url === "/state" ? 900 : 0);
  const no = await bo.aim("No");
  await tapWhen(bo, no, "#controls button:enabled");
  await bo.page.touchscreen.tap(...no);
  await bo.page.touchscreen.tap(...no);
  await tapped(bo);
  ada.type("y");
  await bo.press("Yes");
  await ada.expect("Game 2");
  assert.doesNotMatch(ada.output, /has left/);
});

test("a press that began before the question changed does not answer the new one", async (t) => {
  const [ada, bo] = await seated(t, browser, ["--position", "XX./OO./...", "--first", "you"]);
  await bo.play("3");
  await bo.page.mouse.move(...await bo.aim("Yes"));
  await bo.page.mouse.down();
  ada.type("new 9");
  await bo.sees("Accept?");
  await bo.page.locator("#answers:not([data-settling])").waitFor();
  await bo.page.mouse.up();
  await bo.press("No");
  await ada.expect("declined");
});

test("a sentence typed outside the chat box goes into it", async (t) => {
  const [ada, bo] = await seated(t, browser, ["--position", "XX./OO./...", "--first", "you"]);
  await bo.play("3");
  await bo.sees("Play again?");
  await bo.page.keyboard.type("nice game\n");
  ada.type("y");
  await ada.expect("Bo says: nice game");
  assert.doesNotMatch(ada.output, /has left/);
});

test("a finger or a pen chooses a small square first", async (t) => {
  const [ada, bo] = await seated(t, browser, ["--board", "19", "--first", "you"], phone());
  const [x, y] = await bo.aim("j9");
  const devtools = await bo.context.newCDPSession(bo.page);
  for (const type of ["mousePressed", "mouseReleased"]) {
    await devtools.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1, pointerType: "pen" });
  }
  await bo.sees("Tap j9 again");
  await bo.button("j10").tap();
  await bo.sees("Tap j10 again");
  await bo.button("j10").tap();
  await ada.expect("X plays j10");
  assert.doesNotMatch(ada.output, /plays j9/);
});
