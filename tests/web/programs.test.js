// The web port as programs, proxies and careless clients meet it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { connect as dial } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as support from "./support.js";

const { connect, documented, program, run, startServer, tempDir } = support;

const cli = (...words) => run(program("race2048-cli"), ...words);
const get = async (address) => (await fetch(address)).text();

/** All that the server sends before it closes. */
function exchange(bytes) {
  const socket = dial(2048, "127.0.0.1");
  socket.write(bytes);
  return text(socket);
}

async function playSolo(client, moves) {
  await client.ask({ playSolo: {} });
  for (let sequence = 1; sequence <= moves; ++sequence) {
    client.send({
      move: { race: client.latest.race.number, sequence, direction: 1 + (sequence % 4) },
    });
  }
  await client.ask({ resign: {} });
  await client.next("saveStatus");
}

test("the API answers as the CLI does, over several pages", async (t) => {
  const { site } = await startServer(t);
  await Promise.all(
    Array.from({ length: 130 }, async (_, index) => {
      const client = await (await connect(t, site)).signIn(`=cmd, "${index}" ü`);
      // Enough for a merge on any tiles, since a game without points is not listed.
      await playSolo(client, 14 + (index % 10));
      await client.ask({
        openRoom: { name: `room ${index}`, settings: { isPrivate: index === 7 } },
      });
    }),
  );
  for (const format of ["json", "csv"]) {
    assert.equal(
      await get(`${site}/api/leaderboard?list=solo&format=${format}`),
      await cli("leaderboard", "--list", "solo", "--format", format),
    );
    assert.equal(
      await get(`${site}/api/rooms?format=${format}`),
      await cli("rooms", "--format", format),
    );
  }
  const rows = async (query) => JSON.parse(await get(`${site}/api/leaderboard?${query}`)).entries;
  assert.equal((await rows("LIST=%20Solo+&period=week&goal=&bots=false")).length, 130);
  assert.equal((await rows("list=solo&limit=101")).length, 101);
  assert.deepEqual(await rows("list=solo&bots"), []);
  assert.deepEqual(await rows("mean_of_five=1"), []);
  const old = await exchange("GET /api/leaderboard?list=solo HTTP/1.0\r\n\r\n");
  assert.equal(JSON.parse(old.split("\r\n\r\n")[1]).entries.length, 130);

  const rooms = await get(`${site}/api/rooms`);
  assert.equal(JSON.parse(rooms).rooms.length, 129);
  assert(!rooms.includes('"room 7"'));
  assert.match(
    await get(`${site}/metrics`),
    /^race2048_players 130$[^]*^race2048_public_rooms 129$/m,
  );
  assert.equal(await get(`${site}/healthz`), "ok\n");

  const [{ replay }] = await rows("list=solo&limit=1");
  const file = join(tempDir(t), "game.r2048");
  await cli("replay", "get", replay, "--output", file);
  assert.deepEqual(
    Buffer.from(await (await fetch(`${site}/api/replays/${replay}`)).arrayBuffer()),
    readFileSync(file),
  );
});

test("a bad parameter is refused by name", async (t) => {
  const { site } = await startServer(t);
  for (const [address, status, why] of [
    ["leaderboard?list=chess", 400, /list: must be one of/],
    ["leaderboard?size=7", 400, /3, 4, 5, 6 or 8|size/i],
    ["leaderboard?limit=-1", 400, /limit/],
    ["leaderboard?colour=red", 400, /colour/],
    ["leaderboard?help", 400, /help/],
    ["leaderboard?list=%ff%0d%0a", 400, /not text/],
    ["leaderboard?list=timed&mean-of-five", 400, /Only Sprint/],
    ["rooms?format=table", 400, /json\|csv/],
    ["replays/xyz", 400, /32 characters/],
    [`replays/${"0".repeat(32)}`, 404, /no finished game/],
    ["players", 404, /There are/],
  ]) {
    const response = await fetch(`${site}/api/${address}`);
    assert.equal(response.status, status, address);
    assert.match((await response.json()).error, why);
  }
});

test("what is too large, or is no GET, is refused, and an unchanged file is not sent again", async (t) => {
  const { site } = await startServer(t);
  const ending = "Host: den\r\nConnection: close\r\n\r\n";
  for (const [request, status] of [
    [`GET / HTTP/1.1\r\nCookie: ${"x".repeat(20000)}\r\n${ending}`, 431],
    [`GET / HTTP/1.1\r\nCookie: ${"x".repeat(12000)}\r\n${ending}`, 200],
    [`GET / HTTP/1.1\r\nContent-Length: 99999999999\r\n${ending}`, 413],
    [`GET / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n${ending}`, 413],
    [`POST /api/rooms HTTP/1.1\r\nContent-Length: 2\r\n${ending}{}`, 405],
    [`GET /../race2048.db HTTP/1.1\r\n${ending}`, 404],
    [`GET /ws HTTP/1.1\r\n${ending}`, 426],
    ["hello there\r\n\r\n", 400],
  ]) {
    assert.match(await exchange(request), new RegExp(`^HTTP/1.1 ${status} `), request.slice(0, 40));
  }
  assert.match(
    await exchange(`HEAD / HTTP/1.1\r\nHost: den\r\n\r\nGET /healthz HTTP/1.1\r\n${ending}`),
    /\r\n\r\nHTTP\/1.1 200 [^]*ok\n$/,
  );
  const tag = (await fetch(`${site}/main.js`)).headers.get("etag");
  assert.match(
    await exchange(`GET /main.js HTTP/1.1\r\nIf-None-Match: ${tag}\r\n${ending}`),
    /^HTTP\/1.1 304 [^]*\r\n\r\n$/,
  );
});

test("a WebSocket is for the server's own pages and for programs, and bad messages are explained", async (t) => {
  const { site } = await startServer(t);
  await connect(t, site, { origin: site });
  for (const origin of ["http://elsewhere.example", "http://127.0.0.1:2049", "null"]) {
    await assert.rejects(connect(t, site, { origin }), /403/);
  }
  for (const [message, why] of [
    ['{"move":{"directon":1}}', /directon/],
    ['{"move":{"sequence":1}}', /needs a direction/],
    ["[".repeat(4000), /not a Race 2048 message/],
    ['{"ping":{},"move":{}}', /not a Race 2048 message/],
  ]) {
    const client = await connect(t, site);
    client.socket.send(message);
    assert.match((await client.next("goodbye")).message, why);
  }
  const { socket } = await connect(t, site);
  socket.send(" ".repeat(5000));
  assert.equal((await once(socket, "close"))[0], 1009);
});

test("idle, slow and deaf clients hold up nobody, and are closed", async (t) => {
  const { site } = await startServer(t, ["--max-connections-per-address", "300"]);
  const stalled = Array.from({ length: 300 }, (_, index) => {
    const socket = dial({ port: 2048, host: "127.0.0.1", localAddress: "127.0.0.9" });
    if (index % 3 === 1) socket.write("GET / HTTP/1.1\r\nHost:");
    if (index % 3 === 2) socket.write("GET /main.js HTTP/1.1\r\nHost: den\r\n\r\n".repeat(200));
    return socket.on("error", () => {});
  });
  await Promise.all(stalled.map((socket) => once(socket, "connect")));
  assert.match(
    await text(dial({ port: 2048, host: "127.0.0.1", localAddress: "127.0.0.9" })),
    /^HTTP\/1.1 503 /,
  );

  await playSolo(await (await connect(t, site)).signIn("maple"), 50);
  assert.equal(await get(`${site}/healthz`), "ok\n");
  await Promise.all(
    stalled
      .map((socket) => new Promise((closed) => socket.resume().on("close", closed)))
      .filter((_, index) => !stalled[index].closed),
  );
});

test("moves over the rate limit are slowed, and none is dropped", async (t) => {
  const { site } = await startServer(t);
  const client = await (await connect(t, site)).signIn("maple");
  await client.ask({ playSolo: { options: { size: 8 } } });
  const { number, moveBurst } = client.latest.race;
  const sequences = Array.from({ length: moveBurst + 30 }, (_, index) => index + 1);
  for (const sequence of sequences)
    client.send({ move: { race: number, sequence, direction: 1 + (sequence % 4) } });
  for (const sequence of sequences) assert.equal((await client.next("answer")).sequence, sequence);
});

test("the bot in the docs wins a race", async (t) => {
  const { site } = await startServer(t);
  const host = await (await connect(t, site)).signIn("maple");
  await host.ask({ openRoom: { name: "den", options: { goal: 128 } } });
  await host.ask({ setSpectator: { spectator: true } });
  const folder = tempDir(t);
  assert(documented("web", "js").trim().split("\n").length <= 30);
  writeFileSync(join(folder, "bot.mjs"), documented("web", "js"));
  symlinkSync(
    fileURLToPath(new URL("node_modules", import.meta.url)),
    join(folder, "node_modules"),
  );
  const bot = support.start(t, "node", [
    join(folder, "bot.mjs"),
    `${site.replace("http", "ws")}/ws`,
    host.latest.room.code,
  ]);
  while (!host.latest.room.members[1]?.ready) await host.next("room");
  await host.ask({ startRace: {} });
  await bot.lineWith(`cycler ${bot.pid} wins`);
  assert((await host.next("results")).standings[0].timeMs > 0);
});

test("a dedicated server prints a code that scans, on another port if its own is taken", async (t) => {
  await support.plugIn("eth0", "10.20.0.7");
  await startServer(t);
  const second = await startServer(t, ["--port", "0"]);
  assert.match(second.out, /browser: http:\/\/10\.20\.0\.7:2050\n/);
  const lines = second.out.split("\n").filter((line) => line.startsWith("█"));
  const rows = lines.flatMap((line) =>
    ["█▀", "█▄"].map((lit) => [...line].map((block) => (lit.includes(block) ? 255 : 0))),
  );
  const enlarged = (items) => items.flatMap((item) => Array(6).fill(item));
  const picture = join(tempDir(t), "terminal.pgm");
  const header = `P5 ${6 * rows[0].length} ${6 * rows.length} 255\n`;
  writeFileSync(
    picture,
    Buffer.concat([Buffer.from(header), Buffer.from(enlarged(rows.map(enlarged)).flat())]),
  );
  assert.equal(await support.scan(picture), "http://10.20.0.7:2050");
});

test("behind nginx with HTTPS, as the docs set it up, a browser plays and each guest has limits of its own", async (t) => {
  const site = "https://127.0.0.1";
  await startServer(t, [
    "--public-url",
    " HTTPS://race.example.org:443/ ",
    "--trusted-proxy",
    "127.0.0.1",
    "--max-connections-per-address",
    "2",
  ]);
  const folder = tempDir(t);
  await run(
    "openssl",
    "req",
    "-x509",
    "-newkey",
    "rsa:2048",
    "-nodes",
    "-subj",
    "/CN=race",
    "-keyout",
    `${folder}/race.key`,
    "-out",
    `${folder}/race.pem`,
  );
  const temps = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${folder};`,
  );
  const http = `access_log off; ${temps.join(" ")} ${documented("hosting", "nginx").replaceAll("/etc/ssl", folder)}`;
  writeFileSync(
    `${folder}/nginx.conf`,
    `user root root; daemon off; master_process off; pid ${folder}/pid; error_log stderr info; events {} http { ${http} }`,
  );
  await support
    .start(t, "sh", ["-c", `exec nginx -e stderr -c ${folder}/nginx.conf 2>&1`])
    .lineWith("getrlimit");

  const from = (localAddress, headers) =>
    connect(t, site, { localAddress, headers, rejectUnauthorized: false });
  const { latest } = await from("127.0.0.2");
  assert.equal(latest.welcome.sites[0], "https://race.example.org");
  await from("127.0.0.2");
  await assert.rejects(
    from("127.0.0.2", { "X-Forwarded-For": "10.9.9.9" }),
    /at most 2 connections/,
  );
  await from("127.0.0.3");

  const page = await (await support.startBrowser(t))(support.PHONE, site);
  await support.giveName(page, "maple");
  await support.click(page, "Race the bots");
  await page.getByText("https://race.example.org/r/").waitFor();
  await page.getByText("Hard bot").waitFor();
  await support.click(page, "Start race");
  await page.locator(".own .tile").first().waitFor();
});
