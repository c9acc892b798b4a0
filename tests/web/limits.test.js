// The web port's limits, and its conformance to HTTP and WebSocket, on a server with capped memory.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect as connectTcp } from "node:net";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { connect, run, startServer } from "./support.js";

const PHONE_COUNT = 64;
const DYNAMIC_REQUEST_BURST = 1024;

async function startCappedServer(t, flags) {
  const server = await startServer(t, flags);
  // A sanitizer's shadow memory is far above any such cap.
  if (!process.env.RACE2048_SANITIZE)
    await run("prlimit", "--pid", `${server.pid}`, `--data=${256 * 2 ** 20}`);
  return server;
}

const formatRequest = (target, ...headers) =>
  [`GET ${target} HTTP/1.1`, "Host: den", ...headers, "", ""].join("\r\n");
const formatLastRequest = (target, ...headers) =>
  formatRequest(target, ...headers, "Connection: close");

function openSocket(bytes, localAddress) {
  const socket = connectTcp({ port: 2048, host: "127.0.0.1", localAddress });
  socket.write(bytes);
  return socket;
}

/** All that the server sends before it closes the connection. */
const exchangeBytes = (bytes, localAddress) => text(openSocket(bytes, localAddress));

/** Pipelines requests until one is refused. Returns that response, and the number before it. */
async function requestUntilRefused(formatNthRequest, localAddress) {
  const requests = Array.from({ length: 20 * DYNAMIC_REQUEST_BURST }, (_, index) =>
    formatNthRequest(index),
  );
  let received = "";
  for await (const bytes of openSocket(requests.join(""), localAddress)) {
    received += bytes;
    const refusal = received
      .slice(-2 * bytes.length - 1000)
      .match(/HTTP\/1.1 429 [^]*?\r\n\r\n.*\n/);
    if (refusal)
      return { refusal: refusal[0], acceptedCount: received.split(" 200 OK").length - 1 };
  }
  assert.fail(`None of ${requests.length} requests was refused.`);
}

test("a request past a size limit is refused with that limit", async (t) => {
  await startCappedServer(t);
  for (const [request, status, expected] of [
    [formatLastRequest(`/api/rooms?${"a&".repeat(7900)}`), 414, /at most 2048 bytes/],
    [formatLastRequest(`/${"a".repeat(100000)}`), 414, /at most 2048 bytes/],
    [formatLastRequest(`/api/rooms?${"a&".repeat(1000)}`), 400, /at most 32 parameters/],
    [formatLastRequest("/", `Cookie: ${"x".repeat(20000)}`), 431, /at most 16384 bytes/],
    [
      formatLastRequest(`/?${"a".repeat(1000)}`, `Cookie: ${"x".repeat(20000)}`),
      431,
      /at most 16384 bytes/,
    ],
    [formatLastRequest(`/qr.svg?http://${"a".repeat(600)}`), 400, /at most 520 bytes/],
    [formatLastRequest("/", ...Array(200).fill("a:")), 431, /at most 128 fields/],
    // Some of these end each read just inside a field.
    ...["/", "/a", "/aa", "/aaa"].map((target) => [
      `GET ${target} HTTP/1.1\r\n${"a:\r\n".repeat(100000)}\r\n`,
      431,
      /at most 16384 bytes/,
    ]),
    ["GET / HTTP/1.1\n\n", 400, /not an HTTP request/],
    [formatLastRequest(`/?${"a".repeat(2046)}`), 200, /<!doctype html>/],
  ]) {
    const response = await exchangeBytes(request);
    assert.match(response, new RegExp(`^HTTP/1.1 ${status} `), request.slice(0, 40));
    assert.match(response, expected);
  }
});

test("the API's rate limit refuses one address, and leaves it the page and the game", async (t) => {
  const { site } = await startCappedServer(t);
  const { refusal, acceptedCount } = await requestUntilRefused(() => formatRequest("/api/rooms"));
  assert(acceptedCount >= DYNAMIC_REQUEST_BURST);
  assert.match(refusal, /^Retry-After: 1\r$/m);
  assert.match(
    JSON.parse(refusal.split("\r\n\r\n")[1]).error,
    /from one address is 100 a second, with a burst of 1024/,
  );
  assert.match(await exchangeBytes(formatLastRequest("/api/rooms"), "127.0.0.2"), /^HTTP\/1.1 200/);
  assert.equal((await fetch(site)).status, 200);
  await (await connect(t, site)).signIn("maple");
});

test("behind the trusted proxy, the limit follows the forwarded /64; elsewhere, the peer", async (t) => {
  await startCappedServer(t, ["--trusted-proxy", "127.0.0.1"]);
  const formatForwarded = (address) => formatRequest("/api/rooms", `X-Forwarded-For: ${address}`);
  const inOnePrefix = (index) => formatForwarded(`2001:db8::${index.toString(16)}`);
  const inManyPrefixes = (index) => formatForwarded(`2001:db8:${index.toString(16)}::1`);
  await requestUntilRefused(inOnePrefix);
  await requestUntilRefused(inManyPrefixes, "127.0.0.2");

  const requests = Array.from({ length: 3 * DYNAMIC_REQUEST_BURST }, (_, index) =>
    inManyPrefixes(index + 1),
  );
  const responses = await exchangeBytes(requests.join("") + formatLastRequest("/healthz"));
  assert.equal(responses.split(" 200 OK").length - 1, requests.length + 1);
});

test("one address can read only so many long responses at once", async (t) => {
  const server = await startCappedServer(t);
  // More rooms than one chunk holds.
  await Promise.all(
    Array.from({ length: 101 }, async (_, index) => {
      const owner = await (await connect(t, server.site)).signIn(`owner ${index}`);
      await owner.ask({ openRoom: { name: `room ${index}` } });
    }),
  );
  const sockets = Array.from({ length: 300 }, () => openSocket(formatRequest("/healthz")));
  await Promise.all(sockets.map((socket) => once(socket, "readable")));
  // The stopped server then finds all the requests together.
  process.kill(server.pid, "SIGSTOP");
  const request = formatLastRequest("/api/rooms");
  await Promise.all(
    sockets.map((socket) => new Promise((resolve) => socket.write(request, resolve))),
  );
  process.kill(server.pid, "SIGCONT");

  const responses = await Promise.all(sockets.map((socket) => text(socket)));
  const refusals = responses.filter((response) => !response.includes('"room 100"'));
  assert(refusals.length > 0 && refusals.length <= sockets.length - 128, `${refusals.length}`);
  for (const refusal of refusals)
    assert.match(refusal, /HTTP\/1.1 429 [^]*Retry-After: 1[^]*at most 128 API responses/);
  assert.equal((await (await fetch(`${server.site}/api/rooms`)).json()).rooms.length, 101);
});

test("64 phones behind one address load the page, join, browse and reconnect at once", async (t) => {
  const { site } = await startCappedServer(t);
  const files = readdirSync(new URL("../../server/web/page", import.meta.url), { recursive: true });
  const targets = [
    ...files.filter((file) => /\.(js|css|svg|html)$/.test(file)).map((file) => `/${file}`),
    "/catalogue.js",
    "/qr.svg?http://den:2048/r/KQ7MXB",
    "/api/leaderboard",
  ];
  const owner = await (await connect(t, site)).signIn("maple");
  await owner.ask({ openRoom: { name: "den", settings: { isPrivate: true } } });
  const { code } = owner.latest.room;

  async function visitRoom(name, token) {
    // A browser opens six connections to a host.
    await Promise.all(
      Array.from({ length: 6 }, async (_, connectionIndex) => {
        const requests = targets
          .filter((_, index) => index % 6 === connectionIndex)
          .map((target) => formatRequest(target, "Accept-Encoding: gzip"));
        const responses = await exchangeBytes(requests.join("") + formatLastRequest("/"));
        assert.equal(responses.split("HTTP/1.1 200 OK").length - 1, requests.length + 1);
      }),
    );
    const phone = await connect(t, site);
    for (const request of [
      { signIn: { name, token } },
      { listRooms: {} },
      { joinRoom: { code } },
      { getLeaderboard: { watch: true } },
    ])
      assert.equal((await phone.ask(request)).error, undefined);
    phone.socket.terminate();
  }
  await Promise.all(
    Array.from({ length: PHONE_COUNT }, async (_, index) => {
      const token = randomBytes(32).toString("base64");
      for (let visitCount = 0; visitCount < 4; ++visitCount)
        await visitRoom(`phone ${index}`, token);
    }),
  );
});

test("gzip follows the weights in Accept-Encoding", async (t) => {
  await startCappedServer(t);
  for (const [codings, expected] of [
    ["gzip", true],
    ["br, GZip ; q=0.5", true],
    ["*", true],
    ["gzip;q=0", false],
    ["*, gzip;Q=0.000", false],
    ["identity, *;q=0", false],
    ["notgzip", false],
  ]) {
    const response = await exchangeBytes(formatLastRequest("/", `Accept-Encoding: ${codings}`));
    assert.equal(response.includes("Content-Encoding: gzip"), expected, codings);
  }
});

test("an absolute URL is a valid target, every response has a Date, and a 426 an Upgrade", async (t) => {
  await startCappedServer(t);
  for (const [request, expected] of [
    [formatLastRequest("http://den:2048"), /^HTTP\/1.1 200 [^]*<!doctype html>/],
    [formatLastRequest("HTTP://den/api/rooms?format=csv"), /^HTTP\/1.1 200 [^]*id,name/],
    [formatLastRequest("/missing"), /^HTTP\/1.1 404 /],
    ["hello there\r\n\r\n", /^HTTP\/1.1 400 /],
    [formatLastRequest("/ws"), /^HTTP\/1.1 426 [^]*^Upgrade: websocket\r$/m],
    [formatLastRequest("/ws"), /^Connection: upgrade, close\r$/m],
  ]) {
    const response = await exchangeBytes(request);
    assert.match(response, expected);
    const date = response.match(/^Date: (.*)\r$/m)[1];
    assert.equal(new Date(date).toUTCString(), date);
  }
});

test("an invalid WebSocket handshake is refused", async (t) => {
  await startCappedServer(t);
  const key = `Sec-WebSocket-Key: ${randomBytes(16).toString("base64")}`;
  const version = "Sec-WebSocket-Version: 13";
  for (const [headers, expected] of [
    [[version], /^HTTP\/1.1 400 [^]*Sec-WebSocket-Key/],
    [["Sec-WebSocket-Key: c2hvcnQ=", version], /^HTTP\/1.1 400 [^]*16 bytes/],
    [[key], /^HTTP\/1.1 400 [^]*Sec-WebSocket-Version/],
    [[key, "Sec-WebSocket-Version: 8"], /^HTTP\/1.1 426 [^]*Upgrade: websocket[^]*Version: 13/],
  ]) {
    const request = formatRequest("/ws", "Connection: Upgrade", "Upgrade: websocket", ...headers);
    assert.match(await exchangeBytes(request), expected);
  }
});

test("a WebSocket's close code gives the reason", async (t) => {
  const server = await startCappedServer(t);
  for (const [provokeClose, expectedCode] of [
    [(socket) => socket.send("{"), 1008],
    [(socket) => socket.send('{"move":{"sequence":1}}'), 1008],
    [(socket) => socket.send(Buffer.from([0xff]), { binary: false }), 1007],
    [(socket) => socket.close(1000), 1000],
    [() => server.stop(), 1001],
  ]) {
    const { socket } = await connect(t, server.site);
    const [[code]] = await Promise.all([once(socket, "close"), provokeClose(socket)]);
    assert.equal(code, expectedCode);
  }
});

test("a message may come in fragments and between pings, but not in endless empty ones", async (t) => {
  const { site } = await startCappedServer(t);
  const client = await connect(t, site);
  for (let count = 0; count < 100; ++count) client.socket.ping(Buffer.alloc(125));
  for (const fragment of '{"request":{"listRooms":{}}}'.padEnd(4096).match(/.{16}/g))
    client.socket.send(fragment, { fin: false });
  client.socket.send("");
  assert((await client.next("response")).rooms);

  for (let count = 0; count < 2000; ++count) client.socket.send("", { fin: false });
  client.send({ request: { listRooms: {} } });
  const outcome = await Promise.race([
    new Promise((resolve) => client.socket.on("close", () => resolve("closed"))),
    client.next("response").then(
      () => "answered",
      () => "closed",
    ),
  ]);
  assert.equal(outcome, "closed");
});
