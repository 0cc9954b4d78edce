// What the page remembers: the link's code, its own secret, and the player's name.
//
// The seat belongs to a key that the host derives from the secret. A seated page also puts the
// secret in its address, as `#CODE.SECRET`, because a QR scanner's browser does not share its storage.

const SECRET = /^[0-9a-f]{64}$/;

/**
 * Games under different paths of one site remember apart. Storage can be switched off.
 * @type {(name: string) => string}
 */
export function recall(name) {
  try {
    return localStorage.getItem(location.pathname + name) ?? "";
  } catch {
    return "";
  }
}

/** @type {(name: string, value: string) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(location.pathname + name, value);
  } catch { /* The address still holds the seat. */ }
}

const randomBytes = crypto.getRandomValues(new Uint8Array(32));
const freshSecret = Array.from(randomBytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @type {() => string} */
function ownSecret() {
  if (!SECRET.test(recall("secret"))) remember("secret", freshSecret);
  return recall("secret") || freshSecret;
}

/** What goes with every request. */
export const keys = { code: "", secret: "" };

/** Takes the keys from the address, or else from storage. */
export function readAddress() {
  const [code, secret = ""] = location.hash.slice(1).toLowerCase().split(".");
  keys.code = code.match(/^\w{1,64}/)?.[0] ?? recall("code");
  keys.secret = SECRET.test(secret) ? secret : ownSecret();
}

/** These keys have the seat. */
export function keep() {
  remember("code", keys.code);
  remember("secret", keys.secret);
  history.replaceState(null, "", `#${keys.code}.${keys.secret}`);
}

/**
 * These keys have no seat. Goes back to the browser's own secret, and returns whether that is another.
 * @type {() => boolean}
 */
export function fallBack() {
  const tried = keys.secret;
  keys.secret = ownSecret();
  history.replaceState(null, "", keys.code ? `#${keys.code}` : location.pathname);
  return keys.secret !== tried;
}
