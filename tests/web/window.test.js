// A host in the game's window, and a guest with a phone.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import * as support from "./support.js";

const { PHONE, click, inspect, ownBoard, run } = support;
const WAYS = ["Down", "Left", "Down", "Right", "Down", "Left", "Up"];
const PULLS = { Up: [0, -60], Down: [0, 60], Left: [-60, 0], Right: [60, 0] };

async function openWindow(t, settings) {
  const data = support.tempDir(t);
  writeFileSync(join(data, "settings.toml"), settings);
  const screen = ["-displayfd", "1", "-noreset", "-fbdir", data, "-screen", "0", "1280x720x24"];
  const display = `DISPLAY=:${await support.start(t, "Xvfb", screen).lineWith("")}`;
  const quiet = [
    "SDL_VIDEODRIVER=x11",
    "SDL_AUDIODRIVER=none",
    "DBUS_SESSION_BUS_ADDRESS=disabled:",
    "LC_ALL=C.UTF-8",
    "LANGUAGE=en",
  ];
  support.start(t, "env", [
    display,
    ...quiet,
    support.program("race2048"),
    "--data-dir",
    data,
    "--host",
  ]);
  const xdotool = (...words) => run("env", display, "xdotool", ...words);
  await xdotool(
    "search",
    "--sync",
    "--onlyvisible",
    "--name",
    " - Race 2048",
    "windowfocus",
    "--sync",
  );

  // As a camera would: it looks until it reads something other than what it knows.
  async function scan(known) {
    const picture = join(data, "screen.pgm");
    for (const end = Date.now() + 60000; Date.now() < end;) {
      const pixels = readFileSync(join(data, "Xvfb_screen0")).subarray(-1280 * 720 * 4);
      const grey = pixels.filter((_, index) => index % 4 === 1);
      writeFileSync(picture, Buffer.concat([Buffer.from("P5 1280 720 255\n"), grey]));
      const links = (await support.scan(picture).catch(() => "")).split("\n");
      const fresh = links.find((link) => link && link !== known);
      if (fresh) return fresh;
    }
    throw new Error("The window shows no new code.");
  }
  return { xdotool, scan, waitFor: (title) => xdotool("search", "--sync", "--name", `^${title}`) };
}

async function swipe(page, way) {
  const touch = await page.context().newCDPSession(page);
  const [x, y] = PULLS[way];
  const at = (type, touchPoints) => touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  await at("touchStart", [{ x: 180, y: 330 }]);
  await at("touchMove", [{ x: 180 + x, y: 330 + y }]);
  await at("touchEnd", []);
  await touch.detach();
}

test("a phone scans the lobby's code, and finishes a race with the window, with a reload in it", async (t) => {
  await support.plugIn("docker0", "172.17.0.1");
  await support.plugIn("wlan0", "10.20.0.5");
  const squatter = createServer().listen(2048, "0.0.0.0");
  t.after(() => squatter.close());
  const window = await openWindow(t, 'name = "maple"\nroom_goal = 128\n');
  await window.waitFor("Lobby, 0 of 1");
  const link = await window.scan();
  assert.match(
    link,
    /^http:\/\/10\.20\.0\.5:2050\/r\/\w{6}$/,
    "The LAN's address, and the port in use.",
  );

  const phone = await (await support.startBrowser(t))(PHONE, link);
  await inspect(phone, "name");
  await support.giveName(phone, "熊猫");
  await window.waitFor("Lobby, 0 of 2");
  await click(phone, /^Ready/);
  await inspect(phone, "lobby");
  await window.waitFor("Lobby, 1 of 2");
  await window.xdotool("key", "space");
  await window.waitFor("Racing");
  await phone.locator(".own .banner").waitFor({ state: "detached" });
  const rival = phone.locator(".boards .board");
  assert.equal(await ownBoard(phone), await rival.getAttribute("aria-label"), "The same tiles.");

  let turn = 0;
  const isOver = (lane) =>
    phone.locator(`#results, .watching, ${lane} .banner:has-text("Finished")`).count();
  const playUntil = async (done) => {
    while (!(await done())) {
      const way = WAYS[turn++ % WAYS.length];
      await Promise.all([swipe(phone, way), window.xdotool("key", way)]);
    }
  };
  await playUntil(async () => /\b16\b/.test(await ownBoard(phone)));
  await inspect(phone, "race");

  // Its answer follows those to the moves.
  await phone.evaluate(async () => (await import("/session.js")).ask({ listRooms: {} }));
  await phone.evaluate(() => new Promise(requestAnimationFrame));
  const before = await ownBoard(phone);
  await phone.reload();
  assert.equal(await ownBoard(phone), before);

  await playUntil(() => isOver(".own"));
  while (!(await phone.locator("#results").count()))
    await window.xdotool("key", WAYS[turn++ % WAYS.length]);
  await window.waitFor("Results");
  await phone.getByText("Saved.").waitFor();
  await inspect(phone, "results");
  const { entries } = await (
    await fetch(`${new URL(link).origin}/api/leaderboard?goal=128`)
  ).json();
  assert.deepEqual(entries.map((entry) => entry.name).sort(), ["maple", "熊猫"]);
  assert(entries.every((entry) => entry.score > 0) && entries[0].time_ms > 0);

  await click(phone, /^Rematch/);
  // Not Enter: the last arrow keys may have reached the results, and moved the focus.
  await window.xdotool("mousemove", "1020", "635", "click", "1");
  await window.waitFor("(Get ready|Racing)");
  await phone.locator("#race .own").waitFor();
});

test("the host can enlarge the code and pick another address, which the game's own field takes too", async (t) => {
  const window = await openWindow(t, 'name = "maple"\n');
  await window.waitFor("Lobby, 0 of 1");
  const first = await window.scan();
  await window.xdotool("mousemove", "660", "520", "click", "1");
  await window.xdotool("key", "Left", "Left", "Return");
  const second = await window.scan(first);
  assert.equal(second, first.replace("10.20.0.5", "172.17.0.1"));

  support.start(t, support.program("race2048-cli"), [
    "bot",
    "--name",
    "comet",
    "--server",
    second,
    "--data-dir",
    support.tempDir(t),
  ]);
  await window.waitFor("Lobby, 1 of 2");
});
