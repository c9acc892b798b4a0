// Guests with nothing but browsers, on a dedicated server.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import * as support from "./support.js";

const { DESKTOP, PHONE, TV, click, giveName, inspect, ownBoard, startBrowser, startServer } =
  support;
const MARKUP = "<img src=x onerror=f()>";
const ARROWS = ["ArrowDown", "ArrowLeft", "ArrowUp", "ArrowRight"];

/** Presses keys until the server has answered with another board. */
async function move(page) {
  const before = await ownBoard(page);
  for (let turn = 0; (await ownBoard(page)) === before; ++turn)
    await page.keyboard.press(ARROWS[turn % 4]);
  await page.evaluate(async () => (await import("/session.js")).ask({ listRooms: {} }));
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return ownBoard(page);
}

async function openRoom(open, site, name) {
  const page = await open(DESKTOP, site);
  await giveName(page, name);
  await click(page, "Open a room");
  await page.locator("#lobby").waitFor();
  return page;
}

test("a guest opens a room with bots, and races every mode with a phone while a TV watches", async (t) => {
  const { site } = await startServer(t);
  const open = await startBrowser(t);
  const tv = await open(TV, `${site}/watch`);
  const owner = await openRoom(open, site, "maple");
  for (const level of ["Hard", "Expert"]) {
    await click(owner, "Add a bot");
    await owner.getByRole("dialog").getByRole("button", { name: level }).click();
  }
  const phone = await open({ ...PHONE, colorScheme: "dark" }, site);
  await giveName(phone, MARKUP);
  await phone.getByLabel("Say something").fill(`${MARKUP} &amp;`);
  await click(phone, "Send");
  await owner.getByRole("log").getByText(`${MARKUP} &amp;`).waitFor();
  await tv.getByText("1 watching").waitFor();
  assert.equal(await owner.locator("img:not(.qr)").count(), 0);
  await inspect(owner, "lobby");
  await inspect(tv, "wall");
  const picture = join(support.tempDir(t), "tv.png");
  await tv.screenshot({ path: picture });
  assert.equal(await support.scan(picture), owner.url());

  await owner.getByRole("group", { name: "Series" }).getByText("5").click();
  for (const mode of ["Sprint", "Timed", "Survival", "Knockout", "Battle"]) {
    await click(owner, mode);
    // A Ready that crosses the change of mode is refused.
    await click(phone, mode === "Sprint" ? /^Ready/ : /^Next race: /);
    await click(owner, "Start race");
    await tv.locator("#race").getByText(mode).first().waitFor();
    const [board] = await Promise.all([move(phone), move(owner)]);
    await owner.locator(`.boards .board[aria-label="${board}"]`).first().waitFor();
    await tv.locator(`.board[aria-label="${board}"]`).first().waitFor();
    for (const page of [owner, phone, tv]) await inspect(page, mode);
    await click(owner, "Leave");
    await click(owner, "End it for all");
    for (const page of [owner, phone, tv]) await page.getByText("Ended by the host").waitFor();
    if (mode === "Battle") for (const page of [owner, phone, tv]) await inspect(page, "ended");
    await click(owner, "Lobby");
  }

  await owner.locator(".card", { hasText: MARKUP }).click();
  await click(owner, "Remove from the room");
  await phone.locator("#home").waitFor();
  await inspect(phone, "home");
  await click(owner, "This room");
  await click(owner, "Private");
  await tv.getByText("No room is open yet.").waitFor();
  await phone.getByText("No public room is open").waitFor();
});

test("a link outlasts a refusal, Back stays in the room, and a TV moves to the fuller room", async (t) => {
  const { site } = await startServer(t);
  const open = await startBrowser(t);
  const hermit = await (await support.connect(t, site)).signIn("otter");
  await hermit.ask({ openRoom: { name: "cave" } });
  const tv = await open(TV, `${site}/watch`);
  await tv.getByRole("heading", { name: "cave" }).waitFor();
  const host = await (await support.connect(t, site)).signIn("maple");
  await host.ask({ openRoom: { name: "hall", settings: { locked: true } } });

  const phone = await open(
    { ...PHONE, viewport: { width: 320, height: 568 } },
    `${site}/r/${host.latest.room.code}`,
  );
  await giveName(phone, "comet");
  await phone.getByText("locked that room").waitFor();
  await host.ask({ setRoom: {} });
  await click(phone, "Try again");
  await tv.getByRole("heading", { name: "hall" }).waitFor();
  await click(phone, /^Ready/);
  await phone.goBack();
  await inspect(phone, "lobby");

  await host.ask({ setRoom: { settings: { isPrivate: true } } });
  await phone.waitForURL(`${site}/r/${host.latest.room.code}`);
  await phone.reload();
  await phone.locator("#lobby").waitFor();
});

test("a solo game lasts through a reload and a killed server, and is listed live", async (t) => {
  const server = await startServer(t);
  const open = await startBrowser(t);
  const list = await open(DESKTOP, `${server.site}/Leaderboard/?list=solo&SIZE=3`);
  await list.getByText("Nobody is on this list yet.").waitFor();
  const phone = await open(PHONE, `${server.site}/solo`);
  await giveName(phone, "comet");
  await click(phone, "Menu");
  await click(phone, "3×3");
  await phone.getByText("Solo · 3×3").waitFor();
  await inspect(phone, "menu");
  await click(phone, "Close");
  await move(phone);
  let board = await move(phone);
  await phone.reload();
  assert.equal(await ownBoard(phone), board);

  board = await move(phone);
  await server.stop("SIGKILL");
  await phone.getByText("Reconnecting").waitFor();
  await phone.keyboard.press("ArrowDown");
  await phone.getByText("that move was not made").waitFor();
  await startServer(t, [], server.data);
  await phone.getByText("Reconnecting").waitFor({ state: "hidden" });
  const caughtUp = async () => {
    const { session, ask } = await import("/session.js");
    while (session.race.stoppedAt) await ask({ listRooms: {} });
    await ask({ listRooms: {} });
    await new Promise(requestAnimationFrame);
  };
  await phone.evaluate(caughtUp);
  assert.equal(await ownBoard(phone), board, "The moves that the server lost were sent again.");

  for (let turn = 0; !(await phone.getByText("Game over").count()); ++turn)
    await phone.keyboard.press(ARROWS[turn % 4]);
  await inspect(phone, "solo");
  const score = await phone.locator(".figures b").first().textContent();
  await list.getByRole("row", { name: `comet ${score}` }).waitFor();
  await inspect(list, "leaderboard");
  await click(list, "Today");
  assert.equal(new URL(list.url()).search, "?list=solo&size=3&period=today");
  await phone.evaluate(async () => (await import("/session.js")).link.hangUp());
  await phone.evaluate(async () => {
    const { session } = await import("/session.js");
    while (!session.signedIn) await new Promise(requestAnimationFrame);
  });
  await click(phone, "Home");
  await phone.locator("#home").waitFor();
  await phone.goto(list.url());
  await phone.locator("tr.mine").waitFor();
  await inspect(phone, "leaderboard");
  await phone.getByRole("link", { name: "comet" }).click();
  await phone.getByText("1 game").waitFor();
  await inspect(phone, "player");
  const download = phone.waitForEvent("download");
  await phone.getByLabel("Download the replay").click();
  assert.match(
    await support.run(
      support.program("race2048-cli"),
      "replay",
      "verify",
      await (await download).path(),
    ),
    /comet/,
  );
});

test("That's me brings a name back at the host's new address, and a second tab takes over the seat", async (t) => {
  const { site, tool } = await startServer(t);
  const open = await startBrowser(t);
  const page = await openRoom(open, site, "maple");
  const room = page.url();
  await page.goto(room.replace("127.0.0.1", "127.0.0.2").toLowerCase());
  await giveName(page, " MAPLE ");
  await click(page, "That's me");
  const code = await page.locator(".code").textContent();
  await inspect(page, "claim");
  await tool("approve", code);
  await page.locator(".card", { hasText: "maple" }).getByText("Host").waitFor();
  assert.equal(await page.locator(".card").count(), 1);

  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await click(page, "Play here");
  await tab.getByRole("button", { name: "Play here" }).waitFor();
  await page.locator("#lobby").waitFor();
});

test("a phone that was locked comes back to its seat", async (t) => {
  await support.plugIn("wlan0", "10.20.0.5");
  const { site } = await startServer(t);
  const open = await startBrowser(t);
  const owner = await openRoom(open, site, "maple");
  const phone = await open(PHONE, owner.url().replace("127.0.0.1", "10.20.0.5"));
  await giveName(phone, "comet");
  await click(phone, /^Ready/);
  await click(owner, "Start race");
  const board = await move(phone);

  // Its scripts stop, and its network goes without a word.
  const device = await phone.context().newCDPSession(phone);
  await device.send("Page.setWebLifecycleState", { state: "frozen" });
  await support.run("ip", "address", "delete", "10.20.0.5/24", "dev", "wlan0");
  await owner.getByText("Reconnecting").waitFor();
  await support.run("ip", "address", "add", "10.20.0.5/24", "dev", "wlan0");
  await device.send("Page.setWebLifecycleState", { state: "active" });
  await owner.getByText("Reconnecting").waitFor({ state: "hidden" });
  await phone.bringToFront();
  assert.equal(await ownBoard(phone), board);
  await owner.locator(`.boards .board[aria-label="${await move(phone)}"]`).waitFor();
});

test("choices made before any answer all hold, and a kick offers a new code", async (t) => {
  const { site } = await startServer(t);
  const owner = await openRoom(await startBrowser(t), site, "maple");
  await owner.evaluate(() => {
    const buttons = [...document.querySelectorAll("button")];
    for (const label of ["Timed", "5×5", "Wild"])
      buttons.find((button) => button.textContent === label).click();
  });
  await owner.getByText("Best in 3 minutes · 5×5 · Wild").waitFor();

  const publicUrl = owner.url();
  await click(owner, "This room");
  await click(owner, "Private");
  await owner.waitForURL((url) => url.href !== publicUrl);
  const privateUrl = owner.url();
  const guest = await (await support.connect(t, site)).signIn("comet");
  await guest.ask({ joinRoom: { code: privateUrl.split("/").pop() } });
  await owner.locator(".card", { hasText: "comet" }).click();
  await click(owner, "Remove from the room");
  await click(owner, "New code");
  await owner.waitForURL((url) => url.href !== privateUrl);
});

test("64 boards fit a TV, and a phone shows the nearest", async (t) => {
  const { site } = await startServer(t);
  const owner = await (await support.connect(t, site)).signIn("maple");
  await owner.ask({ openRoom: { name: "hall", options: { mode: "MODE_BATTLE" } } });
  for (let bot = 0; bot < 62; ++bot) await owner.ask({ addBot: { level: 3 } });
  const open = await startBrowser(t);
  const phone = await open({ ...PHONE, viewport: { width: 667, height: 375 } }, site);
  await giveName(phone, "comet");
  await click(phone, /^Ready/);
  await phone.getByRole("button", { name: "Cancel" }).waitFor();
  await owner.ask({ startRace: {} });
  await move(phone);
  assert.equal(await phone.locator(".board").count(), 4);
  await inspect(phone, "crowd");
  await phone.close();
  const tv = await open(TV, `${site}/watch/${owner.latest.room.code}`);
  await tv.locator(".sky i").first().waitFor({ state: "attached" });
  assert.equal(await tv.locator(".board").count(), 64);
  await inspect(tv, "crowd");
});

test("the join page is under 100 KB even unpacked, all from the server itself", async (t) => {
  const { site } = await startServer(t);
  const page = await (await startBrowser(t))(PHONE);
  const responses = [];
  page.context().on("response", (response) => responses.push(response));
  await page.goto(site);
  await giveName(page, "maple");
  await click(page, "Open a room");
  await page.locator(".qr").evaluate((picture) => picture.decode());
  let sent = 0;
  let unpacked = 0;
  for (const response of responses) {
    assert.equal(new URL(response.url()).origin, site);
    assert.match(response.headers()["content-security-policy"], /default-src 'none'/);
    sent += Number(response.headers()["content-length"]);
    unpacked += (await (await fetch(response.url())).arrayBuffer()).byteLength;
  }
  t.diagnostic(`${responses.length} files, ${sent} bytes sent, ${unpacked} unpacked`);
  assert(responses.length > 5 && unpacked < 100000);
});
