// The one guard against stray taps: what has just appeared, moved or changed its meaning takes no
// tap for a moment. It goes by time, since iOS does not count the taps of a double tap.

/** Longer than the gap in a double tap. */
const SETTLE_MS = 500;

/** @type {Map<Element, {meaning: string, readyAt: number, timer: number}>} */
const guarded = new Map();
/** @type {number | null} When the finger or button that is down went down. */
let pressedAt = null;

/**
 * Declares what `target` means now. If that has changed, it and all within it take no tap for `ms`.
 * @type {(target: Element, meaning: unknown, ms?: number) => void}
 */
export function guard(target, meaning, ms = SETTLE_MS) {
  const before = guarded.get(target);
  if (before?.meaning === String(meaning)) return;
  const now = performance.now();
  const readyAt = Math.max(now + ms, before?.readyAt ?? 0);
  clearTimeout(before?.timer);
  target.toggleAttribute("data-settling", true);
  const timer = setTimeout(() => {
    target.removeAttribute("data-settling");
    guarded.get(target).readyAt = Math.min(readyAt, performance.now());
  }, readyAt - now);
  guarded.set(target, { meaning: String(meaning), readyAt, timer });
}

// The style sheet stops taps on what is settling. That leaves a press which began before the
// change, and ends after the wait.
addEventListener("pointerdown", () => { pressedAt = performance.now(); }, true);
addEventListener("pointercancel", () => { pressedAt = null; }, true);
addEventListener("click", (event) => {
  const isByPointer = event.detail > 0;
  const at = pressedAt ?? performance.now();
  pressedAt = null;
  const isEarly = [...guarded].some(([target, { readyAt }]) => at < readyAt && target.contains(event.target));
  if (isByPointer && isEarly) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

// An Enter that is held down must not press whatever gets the focus next.
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
}, true);
