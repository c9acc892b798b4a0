// What the server has said: who this is, the room, its chat and its race.
import { notify, redraw } from "./app.js";
import { Link } from "./link.js";
import { RaceState } from "./race-state.js";

const OFFLINE = {
  error: { code: "ERROR_OFFLINE", message: "The connection is lost, so that has to wait." },
};
const PASSING = ["ERROR_SERVER_STOPPING", "ERROR_TIMED_OUT", "ERROR_SERVER_FULL"];
const CHAT_LINES = 200;

export const session = {
  online: false,
  lostAt: Date.now(),
  signedIn: false,
  /** @type {pb.Welcome | null} */
  welcome: null,
  /** The server's last word on a connection. @type {pb.Error | null} */
  goodbye: null,
  /** @type {pb.Player | null} */
  player: null,
  /** @type {pb.Room | null} */
  room: null,
  /** @type {RaceState | null} */
  race: null,
  /** @type {pb.ChatLine[]} */
  chat: [],
  savingFails: false,
  /** When the next race starts by itself, by `performance.now()`. */
  nextRaceAt: 0,
  /** Rises whenever a list that was read may be out of date. */
  changes: 0,
  /** Dispatches `welcome`, `race`, `recoded`, `chat` and `kicked`. */
  events: new EventTarget(),
};

/** @type {Map<number | undefined, (response: pb.Response) => void>} */
const awaited = new Map();
let lastRequest = 0;

export const link = new Link(receive, () => {
  if (session.online) session.lostAt = Date.now();
  session.online = session.signedIn = session.savingFails = false;
  if (session.race) session.race.stoppedAt ||= performance.now();
  for (const resolve of awaited.values()) resolve(OFFLINE);
  awaited.clear();
  redraw();
});

/** @type {(request: object) => Promise<pb.Response>} */
export function ask(request) {
  if (!session.online) return Promise.resolve(OFFLINE);
  link.send({ request: { id: ++lastRequest, ...request } });
  return new Promise((resolve) => awaited.set(lastRequest, resolve));
}

/** Asks, and shows a refusal. @param {object} request */
export async function act(request) {
  const { error } = await ask(request);
  if (error) notify(error.message);
  return !error;
}

/** Changes only these settings. @param {pb.Settings} settings */
export const setRoom = (settings) =>
  act({ setRoom: { settings, updateMask: Object.keys(settings).join() } });

/** For a screen that shows a response: it asks again whenever its request or `version` changes. */
export function loader() {
  let asked = "";
  /** @type {pb.Response} */
  let newest = {};
  return (/** @type {object} */ request, version = 0) => {
    const wanted = JSON.stringify([request, version, session.changes]);
    if (wanted === asked || !session.online) return newest;
    asked = wanted;
    ask(request).then((response) => {
      if (response !== OFFLINE) newest = response;
      redraw();
    });
    return newest;
  };
}

export function forgetRoom() {
  session.room = session.race = null;
  session.chat = [];
}

export const isOwner = () => !!session.player && session.room?.ownerId === session.player.id;

/** @type {(id?: string) => pb.Member | undefined} */
export const member = (id) => session.room?.members.find((each) => each.player.id === id);

/** Dialling again would not help, or would fight another tab. */
export const isDismissed = () => !!session.goodbye && !PASSING.includes(session.goodbye.code);

/** @param {pb.Room} room */
function onRoom(room) {
  // A solo game goes on in a new room each time.
  if (room.id !== session.room?.id && (room.code || session.room?.code)) forgetRoom();
  if (!room.racing && session.race?.stoppedAt && !session.race.results && room.code)
    session.race = null;
  const recoded = room.id === session.room?.id && room.code !== session.room.code;
  const [before, after] = [session.room, room].map((each) => each?.series.played ?? 0);
  if (before && before < (session.room?.settings.series ?? 0) && !after && !room.racing)
    notify("The host ended the series, and its points are gone.");
  session.room = room;
  session.nextRaceAt = performance.now() + (room.startsInMs ?? 0);
  if (recoded) session.events.dispatchEvent(new Event("recoded"));
}

/** @param {pb.Race} race */
function onRace(race) {
  const known = session.race?.setup.id === race.id && session.race;
  session.race = known || new RaceState(race, (message) => link.send(message));
  session.race.show(race, session.player?.id);
  if (!known) session.events.dispatchEvent(new Event("race"));
}

/** @param {pb.ServerMessage} message */
function receive(message) {
  const { race } = session;
  if (message.pong) return;
  if (message.welcome) {
    Object.assign(session, { welcome: message.welcome, online: true, goodbye: null });
    ++session.changes;
    session.events.dispatchEvent(new Event("welcome"));
  } else if (message.goodbye) {
    session.goodbye = message.goodbye;
    link.hangUp(isDismissed() ? Infinity : undefined);
  } else if (message.response) {
    const { id, signedIn } = message.response;
    if (signedIn) Object.assign(session, { player: signedIn.player, signedIn: true });
    awaited.get(id)?.(message.response);
    awaited.delete(id);
  } else if (message.room) onRoom(message.room);
  else if (message.race) onRace(message.race);
  else if (message.lane) race?.onLane(message.lane);
  else if (message.answer) race?.onAnswer(message.answer);
  else if (message.deadline && race) race.deadline = message.deadline.deadlineMs;
  else if (message.results && race) {
    race.results = message.results;
    race.stoppedAt = performance.now();
  } else if (message.saveStatus) {
    if (!message.saveStatus.raceId) session.savingFails = !message.saveStatus.saved;
    else if (race?.setup.id === message.saveStatus.raceId) race.save = message.saveStatus;
  } else if (message.chat) {
    // A server that has restarted counts from 1 again.
    const { number, text } = message.chat;
    if (session.chat.some((line) => line.number === number && line.text === text)) return;
    session.chat = [...session.chat.slice(1 - CHAT_LINES), message.chat];
    session.events.dispatchEvent(new Event("chat"));
  } else if (message.kicked) {
    forgetRoom();
    session.events.dispatchEvent(new Event("kicked"));
  } else if (message.leaderboardChanged) ++session.changes;
  session.race?.sendMoves();
  redraw();
}
