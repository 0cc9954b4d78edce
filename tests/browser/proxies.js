// What can stand between a page and its host: a real nginx, and a proxy that misbehaves on request.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import http from "node:http";
import net from "node:net";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, findProgram, newFolder } from "./rig.js";

/** @type {() => Promise<number>} */
export async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/**
 * Runs nginx with its defaults, but for where it keeps its files. Returns the path of its access log.
 * @param {import("./rig.js").Test} test
 * @param {{port: number, tls?: boolean, upstream?: string, location: string}} site
 * @returns {Promise<string>}
 */
export async function nginx(test, { port, tls = false, upstream = "", location }) {
  const folder = newFolder();
  if (tls) {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "key.pem"];
    execFileSync("openssl", ["req", "-x509", ...key, "-subj", "/CN=game.test", "-out", "cert.pem"], { cwd: folder, stdio: "ignore" });
  }
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  writeFileSync(path.join(folder, "nginx.conf"), `
    daemon off; master_process off; pid nginx.pid;
    events {}
    http {
      access_log access.log; ${temporary.join(" ")} ${upstream}
      server {
        listen 127.0.0.1:${port} ${tls ? "ssl http2; ssl_certificate cert.pem; ssl_certificate_key key.pem" : ""};
        ${location}
      }
    }`);
  const server = spawn(findProgram("nginx"), ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], { stdio: "ignore" });
  test.after(() => server.kill());
  await eventually("nginx listens", () => existsSync(path.join(folder, "nginx.pid")));
  return path.join(folder, "access.log");
}

/**
 * A proxy that holds each response until it is complete. Set `port` to the host's.
 * @param {import("./rig.js").Test} test
 */
export async function proxy(test) {
  const settings = {
    port: 0,
    link: "",
    /** While it is down nothing is answered or closed, and the requests of that time stay dead. */
    isUp: true,
    /** @type {(url: string) => number} For how many milliseconds to keep a response. */
    delay: () => 0,
    /** Lets the next intent through, but not its reply. */
    losesNextReply: false,
    /** @type {string[]} */
    requests: [],
  };
  const server = http.createServer(async (request, response) => {
    const { method, url, headers } = request;
    settings.requests.push(url);
    if (!settings.isUp) return;
    const forwarded = http.request({ host: "127.0.0.1", port: settings.port, method, path: url, headers });
    response.on("close", () => settings.isUp && forwarded.destroy());
    try {
      const [reply] = await once(request.pipe(forwarded).on("error", () => {}), "response");
      const body = await buffer(reply);
      await sleep(settings.delay(url));
      if (settings.losesNextReply && url === "/act") {
        settings.losesNextReply = false;
        response.destroy();
      } else if (settings.isUp) {
        response.writeHead(reply.statusCode, reply.headers).end(body);
      }
    } catch {
      response.writeHead(404).end("This tunnel is offline.");
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  settings.link = `http://127.0.0.1:${server.address().port}/`;
  return settings;
}
