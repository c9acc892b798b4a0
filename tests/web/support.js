// The real programs, a real Chromium, and a bare WebSocket client. CTest gives each test file a
// network of its own.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { on, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import WebSocket from "ws";

assert(process.env.RACE2048_ISOLATED, "Run this through scripts/test, which keeps it off the LAN.");

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const TV = { viewport: { width: 1920, height: 1080 }, colorScheme: "dark" };

export const program = (name) => join(process.env.RACE2048_BIN_DIR, name);
export const run = async (command, ...words) =>
  (await promisify(execFile)(command, words, { timeout: 60000 })).stdout;

const cleanUps = new WeakMap();

/** After the test, newest first. */
function defer(t, cleanUp) {
  if (!cleanUps.has(t)) {
    cleanUps.set(t, []);
    t.after(async () => {
      const failures = [];
      for (const each of cleanUps.get(t)) await each().catch((error) => failures.push(error));
      if (failures.length > 0) throw failures[0];
    });
  }
  cleanUps.get(t).unshift(async () => cleanUp());
}

export function tempDir(t) {
  const folder = mkdtempSync(join(tmpdir(), "race2048-"));
  defer(t, () => rmSync(folder, { recursive: true }));
  return folder;
}

export function start(t, command, words, env = {}) {
  const child = spawn(command, words, { env: { ...process.env, ...env } });
  const closed = once(child, "close");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const running = {
    pid: child.pid,
    out: "",
    errors: "",
    closed,
    async lineWith(part) {
      for (let line; !(line = await lines.next()).done;) {
        running.out += `${line.value}\n`;
        if (line.value.includes(part)) return line.value;
      }
      throw new Error(`${command} ended without saying "${part}": ${running.errors}`);
    },
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      const [status, killedBy] = await closed;
      assert.doesNotMatch(running.errors, /Sanitizer|runtime error/);
      assert(["SIGTERM", "SIGKILL", null].includes(killedBy), `${killedBy}: ${running.errors}`);
      return status;
    },
  };
  child.stderr.on("data", (text) => (running.errors += text));
  defer(t, running.stop);
  return running;
}

export async function startServer(t, words = [], data = tempDir(t)) {
  const flags = ["--data-dir", data, "--name", "den", "--no-discovery", ...words];
  const server = start(t, program("race2048-server"), flags);
  const site = (await server.lineWith("this machine's browser")).split(" ").pop();
  const tool = (...command) => run(program("race2048-server"), "--data-dir", data, ...command);
  return Object.assign(server, { site, data, tool });
}

/**
 * Gives this machine an interface that is up, as a LAN's would be, and will not change again.
 * Chromium cancels its requests with ERR_NETWORK_CHANGED whenever a link or an address changes.
 */
export async function plugIn(name, address) {
  const ends = [name, `${name}-far`];
  await run("ip", "link", "add", name, "type", "veth", "peer", "name", ends[1]);
  await run("ip", "address", "add", `${address}/24`, "dev", name);
  for (const end of ends) {
    // An IPv6 link-local address would appear 1 to 2 s later, after duplicate address detection.
    await run("ip", "link", "set", end, "addrgenmode", "none");
    await run("ip", "link", "set", end, "up");
  }
  for (const end of ends) {
    const deadline = Date.now() + 60000;
    while (!(await run("ip", "link", "show", end)).includes("state UP"))
      assert(Date.now() < deadline, `The interface ${end} is not up after 60 s.`);
  }
  const pendingAddresses = await run("ip", "-6", "address", "show", "tentative");
  assert.equal(pendingAddresses, "");
}

export const scan = async (picture) => (await run("zbarimg", "--quiet", "--raw", picture)).trim();

/** The code block of that language on a page of the docs. */
export const documented = (page, language) =>
  readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), "utf8")
    .split(`\`\`\`${language}\n`)[1]
    .split("```")[0];

/** Returns a function that opens an address on a device of its own. Any script error fails the test. */
export async function startBrowser(t) {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  const browser = await chromium.launch({ executablePath });
  const errors = [];
  defer(t, async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  return async (device, address) => {
    const page = await (await browser.newContext({ ...device, ignoreHTTPSErrors: true })).newPage();
    page.setDefaultTimeout(60000);
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on(
      "console",
      (line) => line.text().includes("Security Policy") && errors.push(line.text()),
    );
    if (address) await page.goto(address);
    return page;
  };
}

export const click = (page, name) => page.getByRole("button", { name }).first().click();
export const ownBoard = (page) => page.locator(".own .board").getAttribute("aria-label");

export async function giveName(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
}

/** Checks that the screen fits its width. RACE2048_GALLERY=DIR also saves a picture of it. */
export async function inspect(page, name) {
  const overflowing = await page.evaluate(() => {
    const isCut = (element) => {
      const box = element.getBoundingClientRect();
      const inBoard = element.matches(".board") && box.bottom > innerHeight + 1;
      return box.right > document.documentElement.clientWidth + 1 || box.left < -1 || inBoard;
    };
    // A missile's burst may cross the edge of the screen, where its layer clips it.
    const elements = document.querySelectorAll("main :not(.sky > *)");
    return [...elements].filter(isCut).map((each) => `${each.tagName}.${each.className}`);
  });
  if (process.env.RACE2048_GALLERY) {
    const file = `web-${name}-${page.viewportSize().width}.png`;
    await page.screenshot({ path: join(process.env.RACE2048_GALLERY, file) });
  }
  assert.deepEqual(overflowing, [], name);
}

/** A program's WebSocket, welcomed. */
export async function connect(t, site, options = {}) {
  const socket = new WebSocket(`${site.replace("http", "ws")}/ws`, options);
  const messages = on(socket, "message");
  await once(socket, "open");
  const send = (message) => socket.send(JSON.stringify(message));
  const pings = setInterval(() => send({ ping: {} }), 1000);
  socket.on("close", () => clearInterval(pings));
  defer(t, () => socket.terminate());
  const client = {
    socket,
    send,
    latest: {},
    async next(kind) {
      for (;;) {
        const message = JSON.parse((await messages.next()).value[0]);
        Object.assign(client.latest, message);
        if (message[kind]) return message[kind];
        if (message.goodbye) throw new Error(message.goodbye.message);
      }
    },
    ask(request) {
      send({ request });
      return client.next("response");
    },
    async signIn(name) {
      const response = await client.ask({
        signIn: { name, token: randomBytes(32).toString("base64") },
      });
      assert(response.signedIn, response.error?.message);
      return client;
    },
  };
  send({ hello: { protocolVersion: 2 } });
  await client.next("welcome");
  return client;
}
