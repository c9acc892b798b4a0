// Signs in, and takes the player to what the address names, also after a reload or a lost link.
import { go, notify, place, redraw, stored, storedInTab } from "./app.js";
import { act, ask, forgetRoom, link, session } from "./session.js";

const RETRY_MS = 1000;

export const visit = {
  naming: !stored("name"),
  /** Why the name was not accepted. @type {pb.Error | null} */
  refusal: null,
  /** Why the room that the address names did not let the player in. */
  trouble: "",
};

let joinsOnlyRoom = visit.naming;
let name = stored("name");
let busy = false;
let retryTimer = 0;

/** The other sections need no name, and signing in would take the seat from another tab. */
export const isPlaying = () => ["", "r", "solo"].includes(place().section);

export const roomAddress = () =>
  !session.room ? "/" : session.room.code ? `/r/${session.room.code}` : "/solo";

function token() {
  const fresh = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))));
  return stored("token") || stored("token", fresh());
}

/** @param {boolean} claim */
async function signIn(claim) {
  const { error, signedIn } = await ask({
    signIn: { token: token(), name, claim },
  });
  if (error?.code === "ERROR_OFFLINE") return false;
  const passing = ["ERROR_STORAGE_UNAVAILABLE", "ERROR_TOO_FAST"].includes(error?.code ?? "");
  if (passing || error?.claimCode) retryTimer = setTimeout(() => follow(), RETRY_MS);
  visit.refusal = error ?? null;
  visit.naming = !!error && !(passing && session.player);
  if (!signedIn) return false;
  stored("name", name);
  stored("player", signedIn.player.id);
  storedInTab("plays", "yes");
  if (!signedIn.inRoom && session.race?.mode.key !== "solo") forgetRoom();
  return true;
}

/** Makes a request that leads into a room, and moves the address there. @param {object} request */
export async function enter(request) {
  const entered = await act(request);
  if (session.online && isPlaying()) go(roomAddress(), { replace: true });
  return entered;
}

export async function leave() {
  const { error } = await ask({ leaveRoom: {} });
  if (error && error.code !== "ERROR_NOT_IN_ROOM") return notify(error.message);
  forgetRoom();
  visit.trouble = "";
  go("/", { replace: true });
}

/** A refusal may pass, so the address is kept. @param {string} code */
async function followInvitation(code) {
  const { error } = await ask({ joinRoom: { code } });
  if (!session.online) return;
  visit.trouble = error && !session.room ? error.message : "";
  if (!session.room) return;
  if (error) notify(error.message);
  go(roomAddress(), { replace: true });
}

async function arrive() {
  // Its answer follows the room in which a place was kept.
  const { error, rooms } = await ask({ listRooms: {} });
  if (error?.code === "ERROR_TOO_FAST") retryTimer = setTimeout(() => follow(), RETRY_MS);
  if (!rooms) return;
  const { section, item } = place();
  const { room, race } = session;
  const only =
    joinsOnlyRoom && rooms.rooms?.length === 1 && !rooms.rooms[0].locked && rooms.rooms[0];
  joinsOnlyRoom = false;
  if (section === "r" && item && room?.code !== item) await followInvitation(item);
  else if (race?.mode.key === "solo" && race.stoppedAt && !race.results) {
    await act({ playSolo: { options: race.setup.options } });
  } else if (section === "solo" && !room) await enter({ playSolo: {} });
  else if (section === "" && !room && only) await enter({ joinRoom: { roomId: only.id } });
  else if (isPlaying()) go(roomAddress(), { replace: true });
}

export async function follow(claim = false) {
  const keepsSeat = storedInTab("plays") && place().section !== "watch";
  if (busy || !session.online || !name || !(isPlaying() || keepsSeat)) return;
  clearTimeout(retryTimer);
  busy = true;
  if (session.signedIn || (await signIn(claim))) await arrive();
  busy = false;
  redraw();
}

/** It is kept once the server has accepted it. */
export function chooseName(wanted = name, claim = false) {
  name = wanted;
  // A connection signs in once.
  if (session.signedIn) link.hangUp(0);
  else follow(claim);
}

session.events.addEventListener("welcome", () => follow());
session.events.addEventListener("kicked", () => {
  if (!session.player) return;
  notify("The host has removed you from that room.");
  if (isPlaying()) go("/", { replace: true });
});
session.events.addEventListener("race", () => {
  // A race that is about to start comes before a leaderboard or a dialog.
  if (session.race?.own && session.room?.racing && session.room.code)
    go(roomAddress(), { replace: isPlaying() });
});
session.events.addEventListener(
  "recoded",
  () => isPlaying() && go(roomAddress(), { replace: true }),
);
addEventListener("popstate", () => {
  if (isPlaying() && session.room) go(roomAddress(), { replace: true });
  follow();
});

// On a phone, a swipe from the edge is Back. A spare entry in the history takes that, not the race.
for (const event of ["pointerup", "keydown"]) {
  addEventListener(event, () => {
    if (session.room && isPlaying() && !history.state?.spare)
      history.pushState({ spare: true }, "");
  });
}
