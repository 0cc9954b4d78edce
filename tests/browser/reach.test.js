// `--url`: a whole game through each kind of proxy.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { freePort, nginx, proxy } from "./proxies.js";
import { Guest, host, launch } from "./rig.js";

const browser = await launch();
after(() => browser.close());

/** @type {(t: import("./rig.js").Test, ada: import("./rig.js").Program) => Promise<Guest>} */
async function winAGame(t, ada) {
  const bo = await Guest.open(t, browser, ada.link);
  await bo.join();
  ada.type("1", "say through", "2", "9");
  await bo.play("4", "5");
  await bo.page.reload();
  await bo.play("6");
  await bo.sees("You win!");
  await bo.sees("Ada says: through", "log");
  return bo;
}

const SITES = [
  { name: "with its defaults", path: "/", pass: "http://HOST" },
  { name: "with TLS", tls: true, path: "/", pass: "http://HOST" },
  { name: "that keeps Host", path: "/", pass: "http://HOST; proxy_set_header Host $host" },
  { name: "with a named upstream", path: "/", pass: "http://game" },
  { name: "under a path that it strips", tls: true, path: "/games/ttt/", pass: "http://HOST/" },
  { name: "under a path that it keeps", path: "/ttt/", pass: "http://HOST" },
];

for (const { name, tls, path, pass } of SITES) {
  test(`behind nginx ${name}`, async (t) => {
    const port = await freePort();
    const url = `${tls ? "https" : "http"}://game.test:${port}${path}`;
    const ada = await host(t, ["--url", url.slice(0, -1)]);
    assert.match(ada.link.replace(url, ""), /^#\w{8}$/);
    const address = `127.0.0.1:${ada.port}`;
    const location = `location ${path} { proxy_pass ${pass.replace("HOST", address)}; }`;
    const log = await nginx(t, { port, tls, location, upstream: `upstream game { server ${address}; }` });
    const bo = await winAGame(t, ada);
    for (const secret of new URL(bo.page.url()).hash.slice(1).split(".")) {
      assert(!readFileSync(log, "utf8").includes(secret));
    }
  });
}

test("behind a proxy that holds each response until it is complete", async (t) => {
  const tunnel = await proxy(t);
  const ada = await host(t, ["--url", tunnel.link.replace("127.0.0.1", "game.test")]);
  tunnel.port = ada.port;
  await winAGame(t, ada);
});

test("a proxy that the host was not told of is refused, with the cure", async (t) => {
  const ada = await host(t);
  const port = await freePort();
  await nginx(t, { port, location: `location / { proxy_pass http://127.0.0.1:${ada.port}; }` });
  const bo = await Guest.open(t, browser, `http://game.test:${port}/`);
  await bo.sees("--url");
});
