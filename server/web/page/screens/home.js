// This server's rooms, and the ways to start something.
import { redraw, stored } from "../app.js";
import catalogue from "../catalogue.js";
import { h } from "../dom.js";
import { describe, plural } from "../format.js";
import { act, loader, session } from "../session.js";
import { enter, visit } from "../visit.js";
import { button, caption, entry, field, logo, pageLink } from "../widgets.js";

const REFRESH_MS = 2000;
const code = field("Room code", {
  autocapitalize: "characters",
  maxlength: 300,
  enterkeyhint: "go",
});
const load = loader();

/** Undefined until the server has answered. */
export function publicRooms() {
  const { rooms } = load({ listRooms: {} }, Math.floor(Date.now() / REFRESH_MS));
  return rooms && (rooms.rooms ?? []);
}

/** As this player last set one up. */
const ownRoom = () => ({
  name: `${session.player?.name}'s race`,
  options: JSON.parse(stored("options") || "{}"),
  alwaysNew: true,
});

async function raceBots() {
  if (!(await enter({ openRoom: { ...ownRoom(), settings: { isPrivate: true } } }))) return;
  // The strongest would win nearly every first race. It is a tap away in the lobby.
  catalogue.bots.slice(0, -1).forEach((_, level) => act({ addBot: { level } }));
}

function rename() {
  visit.naming = true;
  redraw();
}

/** @param {pb.RoomSummary} room */
function roomRow(room) {
  const state = [
    describe(room.options),
    plural(room.players ?? 0, "player"),
    room.racing && "racing",
  ];
  const join = () => enter({ joinRoom: { roomId: room.id } });
  return h(
    "li.card",
    null,
    h(
      ".grow",
      null,
      h("bdi.strong", null, room.name),
      h("p.muted", null, state.filter(Boolean).join(" · ")),
    ),
    room.locked
      ? h("span.muted", null, "Locked")
      : button(room.racing ? "Watch" : "Join", join, "primary"),
  );
}

export function homeScreen() {
  const rooms = publicRooms();
  return h(
    "main.home",
    { id: "home" },
    logo(),
    h(
      "section.panel",
      null,
      caption(`Rooms on ${session.welcome?.serverName}`),
      h("ul.list", null, rooms?.map(roomRow) ?? []),
      rooms?.length === 0 &&
        h("p.muted", null, "No public room is open. Open one, and friends can join."),
      entry(code, "Join", (text) => enter({ joinRoom: { code: text.split("/").pop() } })),
    ),
    h(
      "nav.menu",
      null,
      button("Open a room", () => enter({ openRoom: ownRoom() }), rooms?.length ? "" : "primary"),
      button("Quick join", () => enter({ quickJoin: { otherwise: ownRoom() } })),
      button("Race the bots", raceBots),
      button("Play solo", () => enter({ playSolo: {} })),
      button("Daily challenge", () => enter({ playDaily: {} })),
      pageLink("/leaderboard", "button", "Leaderboard"),
      h(
        "button.quiet",
        { onclick: rename },
        h("span", null, "Playing as ", h("bdi", null, session.player?.name), " · change"),
      ),
    ),
  );
}
