// The workload of `race2048-cli load`, over WebSocket: rooms of four making random moves on a
// schedule. It polls, so that the server never pays for waking it. Prints one JSON line.
// Usage: node load.js SERVER_PID [--players N] [--rate R] [--seconds S] [--size N]
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { parseArgs } from "node:util";
import WebSocket from "ws";

const WARM_UP_MS = 4000;
const number = (usual) => ({ type: "string", default: String(usual) });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { players: number(500), rate: number(5), seconds: number(10), size: number(4) },
});
const [count, rate, seconds] = [values.players, values.rate, values.seconds].map(Number);
const server = `/proc/${positionals[0]}`;

const cpuMicroseconds = () =>
  readdirSync(`${server}/task`).reduce(
    (sum, task) => sum + parseInt(readFileSync(`${server}/task/${task}/schedstat`, "utf8")) / 1000,
    0,
  );
const residentKb = () => parseInt(readFileSync(`${server}/status`, "utf8").split("VmRSS:")[1]);

let delays = [];
let bytesDown = 0;

async function seat(index) {
  const socket = new WebSocket("ws://127.0.0.1:2048/ws");
  const send = (message) => socket.send(JSON.stringify(message));
  const player = { send, due: [], sequence: 0, attempt: 0, race: null };
  socket.on("message", (bytes) => {
    bytesDown += bytes.length;
    if (bytes.includes('{"lane"')) return;
    const { answer, race, response, goodbye } = JSON.parse(bytes);
    if (goodbye ?? response?.error) throw new Error((goodbye ?? response.error).message);
    if (answer) delays.push(performance.now() - player.due.shift());
    // With no limits, a stuck board has restarted by the next move.
    if (answer?.lane)
      player.attempt = (answer.lane.attempt ?? 0) + (answer.lane.status === "LANE_STATUS_STUCK");
    if (race) player.race = { number: race.number, go: performance.now() - race.clockMs };
    if (response) socket.emit("answered");
  });
  await once(socket, "open");
  send({ hello: { protocolVersion: 2, travels: true } });
  const options = { mode: "MODE_TIMED", size: Number(values.size), minutes: 5, noLimits: true };
  for (const request of [
    { signIn: { name: `load ${index}`, token: randomBytes(32).toString("base64"), bot: true } },
    { openRoom: { name: `load ${Math.floor(index / 4)}`, options } },
  ]) {
    send({ request });
    await once(socket, "answered");
  }
  player.pings = setInterval(() => send({ ping: {} }), 3000);
  return player;
}

const idleKb = residentKb();
const players = [];
while (players.length < count) players.push(await seat(players.length));
for (const player of players) player.send({ request: { setReady: { ready: true } } });
while (players.some(({ race }) => !race || performance.now() < race.go)) await nextTurn();
for (const player of players) clearInterval(player.pings);

const schedule = players
  .map((player) => ({ player, phase: Math.random() }))
  .sort((a, b) => a.phase - b.phase);
const start = performance.now();
let next = 0;

async function playFor(ms) {
  for (const end = performance.now() + ms; performance.now() < end; await nextTurn()) {
    const { player, phase } = schedule[next % count];
    const due = start + (1000 * (Math.floor(next / count) + phase)) / rate;
    if (due > performance.now()) continue;
    ++next;
    player.due.push(due);
    const direction = `DIRECTION_${["UP", "RIGHT", "DOWN", "LEFT"][Math.floor(4 * Math.random())]}`;
    player.send({
      move: {
        race: player.race.number,
        attempt: player.attempt,
        sequence: ++player.sequence,
        direction,
      },
    });
  }
}

await playFor(WARM_UP_MS);
[delays, bytesDown] = [[], 0];
const cpuBefore = cpuMicroseconds();
await playFor(1000 * seconds);
delays.sort((a, b) => a - b);
const figures = {
  players: count,
  moves_per_s: delays.length / seconds,
  cpu_us_per_move: (cpuMicroseconds() - cpuBefore) / delays.length,
  ack_p50_us: 1000 * delays[Math.floor(delays.length * 0.5)],
  ack_p99_us: 1000 * delays[Math.floor(delays.length * 0.99)],
  payload_down_per_move: bytesDown / delays.length,
  rss_kb_per_player: (residentKb() - idleKb) / count,
};
console.log(JSON.stringify(figures, (_, value) => (value.toFixed ? +value.toFixed(2) : value)));
process.exit();
