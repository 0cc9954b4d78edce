// The page's link to the host. A long poll brings each new state, and intents go up one at a time.

import { fallBack, keep, keys, readAddress } from "./keys.js";

/** How long the host holds a poll while nothing changes. */
const HOLD_MS = 12_000;
/** A connection can die with no error, and then only its silence tells. */
const REPLY_MS = 6000;
/** The wait between tries: short while an outage is young, then longer. */
const RETRY_MS = { young: 700, old: 3000 };
const YOUNG_MS = 60_000;
/** Calls that fail at once for this long, on a network that is up, suggest that the host has gone. */
const GONE_MS = 3000;
const TOO_MANY_TABS = 429;

/**
 * @typedef {object} Listener
 * @property {(state: import("./app.js").State) => void} state
 * @property {(seemsGone: boolean) => void} offline
 * @property {(why: string, canRetry: boolean) => void} stopped
 */

/** @type {Listener} */
let listener;
/** @type {AbortController | null} Ends the loop that is following the host. */
let following = null;
let isOnline = false;
let isSeated = false;
/** @type {{fields: object, done: (refusal: string) => void}[]} Not yet acknowledged, oldest first. */
const outbox = [];
/** @type {AbortController | null} Ends the attempt to send the oldest. */
let sending = null;

/** @type {(ms: number) => Promise<void>} */
const sleep = (ms) => new Promise((done) => { setTimeout(done, ms); });

/**
 * Throws if the host did not answer, or a proxy answered in its place.
 * @type {(path: string, fields: object, ms: number, cancel?: AbortSignal) => Promise<{status: number, text: string}>}
 */
async function post(path, fields, ms, cancel) {
  const request = new AbortController();
  const abort = () => request.abort();
  const timer = setTimeout(abort, ms);
  cancel?.addEventListener("abort", abort);
  try {
    const body = new URLSearchParams({ ...keys, ...fields });
    const reply = await fetch(path, { method: "POST", body, signal: request.signal });
    const isHosts = reply.headers.has("Ttt-Host");
    if (!isHosts || reply.status === 408 || reply.status === 503) throw new Error(reply.statusText);
    return { status: reply.status, text: await reply.text() };
  } finally {
    clearTimeout(timer);
    cancel?.removeEventListener("abort", abort);
  }
}

/** @type {(state: import("./app.js").State) => void} */
function receive(state) {
  const wasOnline = isOnline;
  isOnline = true;
  if (state.match && !isSeated) keep();
  isSeated = Boolean(state.match);
  if (!isSeated && fallBack()) {
    follow();
    return;
  }
  if (!isSeated || state.match.isOver) {
    for (const { done } of outbox.splice(0)) done("That was not sent: the match is over.");
  }
  listener.state(state);
  // What was sent into an outage is not worth waiting for.
  if (!wasOnline) sending?.abort();
  flush();
}

/** Polls for states, in place of any earlier loop. The first is asked for with no wait. */
export async function follow() {
  following?.abort();
  following = new AbortController();
  const { signal } = following;
  let after = "";
  let failingSince = null;
  let refusedSince = null;
  while (!signal.aborted) {
    const reply = await post("state", { after }, REPLY_MS + (after ? HOLD_MS : 0), signal)
      .catch((error) => ({ isRefused: error.name !== "AbortError" && navigator.onLine }));
    if (signal.aborted) return;
    if (reply.status === 200) {
      const { tag, state } = JSON.parse(reply.text);
      after = tag;
      failingSince = refusedSince = null;
      receive(state);
    } else if (reply.status) {
      isOnline = false;
      listener.stopped(reply.text, reply.status === TOO_MANY_TABS);
      return;
    } else {
      const now = Date.now();
      after = "";
      isOnline = false;
      failingSince ??= now;
      refusedSince = reply.isRefused ? refusedSince ?? now : null;
      listener.offline(refusedSince !== null && now - refusedSince >= GONE_MS);
      await sleep(now - failingSince < YOUNG_MS ? RETRY_MS.young : RETRY_MS.old);
    }
  }
}

/** Sends the outbox in order. An intent that may not have arrived goes again, with the same id. */
async function flush() {
  while (isOnline && !sending && outbox.length > 0) {
    const [next] = outbox;
    const attempt = new AbortController();
    sending = attempt;
    const reply = await post("act", next.fields, REPLY_MS, attempt.signal).catch(() => null);
    sending = null;
    if (reply && outbox[0] === next) outbox.shift().done(reply.text);
    if (!reply && !attempt.signal.aborted) {
      isOnline = false;
      listener.offline(false);
      setTimeout(follow, RETRY_MS.young);
    }
  }
}

/**
 * Resolves to why the host refused the intent, or to "".
 * @type {(fields: object) => Promise<string>}
 */
export function send(fields) {
  return new Promise((done) => {
    outbox.push({ fields: { ...fields, id: Math.floor(Math.random() * 2 ** 52) }, done });
    flush();
  });
}

/**
 * Resolves to why the seat was refused, or to "". The seat itself shows in the next state, so a
 * reply that is late or lost costs nothing.
 * @type {(name: string) => Promise<string>}
 */
export async function join(name) {
  const reply = await post("join", { name }, REPLY_MS + HOLD_MS).catch(() => null);
  return reply?.text ?? "Could not connect. Is the host still there, and on this network?";
}

/** @type {(to: Listener) => void} */
export function connect(to) {
  listener = to;
  const start = () => {
    isSeated = false;
    readAddress();
    follow();
  };
  addEventListener("hashchange", start);
  addEventListener("online", follow);
  addEventListener("offline", follow);
  document.addEventListener("visibilitychange", () => document.hidden || follow());
  start();
}
