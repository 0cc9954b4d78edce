// The page's link to the host: events come down a stream, and intents go up as POSTs.

// The host sends a beat every 3 seconds. A stream can die without an error, and then only its
// silence tells.
const SILENCE_MS = 8000;
const RETRY_MS = 1000;
const GONE_MS = 3000;
// The host has not acted on a request that gets one of these.
const ASK_AGAIN = [408, 503];

let listener;
let stream = null;
let timer;
let online = false;
let finished = false;
let refusedSince = null;
// Intents that the host has not yet acknowledged, oldest first.
const outbox = [];
let sending = false;

// Storage can be switched off.
export function recall(name) {
  try {
    return localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch { /* The page forgets. */ }
}

// The key is also in the address, since a QR scanner's browser does not share its storage.
let key = location.hash.slice(1) || recall("key");

function useKey(next) {
  key = next;
  history.replaceState(null, "", key ? `#${key}` : location.pathname);
}

async function post(path, fields) {
  const body = new URLSearchParams({ key, ...fields });
  const reply = await fetch(path, { method: "POST", body, signal: AbortSignal.timeout(SILENCE_MS) });
  if (ASK_AGAIN.includes(reply.status)) throw new Error(reply.statusText);
  return { ok: reply.ok, text: await reply.text() };
}

function close() {
  stream?.close();
  clearTimeout(timer);
  online = false;
}

function expectNews() {
  clearTimeout(timer);
  timer = setTimeout(() => retry(false), SILENCE_MS);
}

// Calls that fail at once, on a network that is up, suggest that the host has gone.
function retry(refused) {
  close();
  refusedSince = refused && navigator.onLine ? refusedSince ?? Date.now() : null;
  listener.offline(refusedSince !== null && Date.now() - refusedSince >= GONE_MS);
  timer = setTimeout(open, RETRY_MS);
}

function open() {
  close();
  expectNews();
  stream = new EventSource(`events?${new URLSearchParams({ key })}`);
  stream.addEventListener("error", () => retry(true));
  stream.addEventListener("snapshot", ({ data }) => {
    const snapshot = JSON.parse(data);
    if (!online) {
      useKey(key);
      remember("key", key);
    }
    [online, finished, refusedSince] = [true, snapshot.ended, null];
    expectNews();
    if (finished) close();
    listener.snapshot(snapshot);
    flush();
  });
  // Answering a beat, unlike a timer of our own, goes on in a background tab.
  stream.addEventListener("beat", () => {
    expectNews();
    post("here").catch(() => {});
  });
  stream.addEventListener("displaced", () => {
    close();
    listener.displaced();
  });
  stream.addEventListener("lobby", ({ data }) => {
    close();
    const [refused, stored] = [key, recall("key")];
    if (stored && stored !== refused) {
      useKey(stored);
      open();
      return;
    }
    useKey("");
    remember("key", "");
    refusedSince = null;
    for (const { done } of outbox.splice(0)) done("That was not sent.");
    listener.lobby(JSON.parse(data), refused !== "");
  });
}

// Sends intents one at a time, so that they keep their order. One that may not have arrived is
// sent again, and the host knows it by its id.
async function flush() {
  if (sending) return;
  sending = true;
  while (online && outbox.length > 0) {
    const next = outbox[0];
    try {
      const { ok, text } = await post("act", next.fields);
      if (outbox[0] === next) outbox.shift().done(ok ? "" : text);
    } catch {
      if (online) retry(false);
    }
  }
  sending = false;
}

// Resolves to why the host refused the intent, or to "".
export function send(fields) {
  return new Promise((done) => {
    outbox.push({ fields: { ...fields, id: Math.floor(Math.random() * 2 ** 52) }, done });
    flush();
  });
}

// Resolves to why the seat was refused, or to "".
export async function join(name, password) {
  try {
    const { ok, text } = await post("join", { name, password });
    if (!ok) return text;
    useKey(text);
    remember("key", text);
    open();
    return "";
  } catch {
    return "Could not connect. Is the host still there, and on this network?";
  }
}

export function wake() {
  if (!finished && !document.hidden) open();
}

// `to` has the methods lobby, snapshot, offline and displaced.
export function connect(to) {
  listener = to;
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => online && retry(false));
  addEventListener("storage", (change) => change.key === "key" && change.newValue && !key && open());
  open();
}
