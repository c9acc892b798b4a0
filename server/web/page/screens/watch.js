// The view for a TV. It needs no name and no keys, and follows one room, or else the fullest public one.
import { place } from "../app.js";
import { h } from "../dom.js";
import { describe } from "../format.js";
import { ask, forgetRoom, session } from "../session.js";
import { caption, logo } from "../widgets.js";
import { publicRooms } from "./home.js";
import { codeAndLink } from "./invitation.js";
import { membersPanel } from "./members.js";
import { raceScreen, showsRace } from "./race.js";
import { resultsScreen } from "./results.js";

const RESULTS_MS = 30000;
// Slower than wrong codes are forgiven, so that a TV on a closed room locks out no guest.
const RETRY_MS = 10000;

let askAt = 0;
let watching = false;
let trouble = "";

/** @param {boolean} isIdle With no race or results to show, it may move to a fuller room. */
async function findRoom(isIdle) {
  const code = place().item;
  if ((watching && (code || !isIdle)) || !session.online || Date.now() < askAt) return;
  const open = code ? [] : (publicRooms() ?? []).filter((room) => !room.locked);
  const fullest = open.sort((a, b) => (b.players ?? 0) - (a.players ?? 0))[0];
  if (!code && !fullest) return forgetRoom();
  const shown = watching && open.find((room) => room.id === session.room?.id);
  if (shown && shown.players === fullest.players) return;
  askAt = Date.now() + (code ? RETRY_MS : RETRY_MS / 5);
  const { error } = await ask({ watchRoom: code ? { code } : { roomId: fullest.id } });
  watching = !error;
  trouble = error && code ? error.message : "";
  if (error) forgetRoom();
}

for (const event of ["welcome", "kicked"]) {
  session.events.addEventListener(event, () => {
    watching = false;
    askAt = 0;
  });
}

export function watchScreen() {
  const { room, race } = session;
  const isIdle = !race || (!!race.results && performance.now() >= race.stoppedAt + RESULTS_MS);
  findRoom(isIdle);
  if (room && race && showsRace(race)) return raceScreen(race, room);
  if (room && race?.results && !isIdle) return resultsScreen(race, race.results, room);
  return h(
    "main.wall",
    { id: "watch" },
    h(
      ".stack",
      null,
      room
        ? [
            h("h1", null, h("bdi", null, room.name)),
            h("p.muted", null, describe(room.options)),
            membersPanel(room),
          ]
        : [logo(), h("p.muted", null, trouble || "No room is open yet.")],
    ),
    h(
      "section.panel.poster",
      null,
      caption(room?.settings.locked ? "This room is locked" : "Scan to play"),
      codeAndLink(room),
    ),
  );
}
