// One race as the server has told it, and the moves that this player has sent in it.
import catalogue from "./catalogue.js";
import { modeOf } from "./format.js";

/** @type {pb.Lane} */
const BLANK_LANE = {
  ...{ seat: 0, board: "", score: "0", bestScore: "0", roundScore: "0", attempt: 0, moves: 0 },
  ...{ sequence: 0, place: 0, status: "LANE_STATUS_PLAYING", statusMs: 0, movedMs: 0 },
  ...{ incoming: 0, missiles: 0, target: 0, travels: "" },
};

/** @type {(lane: pb.Lane, status: string) => boolean} */
export const has = (lane, status) => lane.status === `LANE_STATUS_${status}`;

/** @type {(lane: pb.Lane) => boolean} */
export const isActive = (lane) => has(lane, "PLAYING") || has(lane, "STUCK");

export class RaceState {
  /** @type {pb.Lane[]} */
  lanes = [];
  /** -1 for someone who watches. */
  seat = -1;
  number = 0;
  start = 0;
  interrupted = false;
  deadline = 0;
  /** @type {pb.Results | null} */
  results = null;
  /** @type {pb.SaveStatus | null} */
  save = null;
  /** When the clock stopped, for the results or a lost link. */
  stoppedAt = 0;

  #zero = 0;
  #limitFullAt = 0;
  #sequence = 0;
  #written = 0;
  #answered = 0;
  /** Answered ones too, since a server that crashes can forget its last second. @type {pb.Move[]} */
  #moves = [];

  /**
   * @param {pb.Race} race
   * @param {(message: object) => void} send
   */
  constructor(race, send) {
    this.setup = race;
    this.mode = modeOf(race.options);
    this.send = send;
  }

  /** @type {pb.Lane | undefined} */
  get own() {
    return this.lanes[this.seat];
  }

  get stillIn() {
    return this.lanes.filter(isActive).length;
  }

  get clock() {
    return (this.stoppedAt || performance.now()) - this.#zero;
  }

  /**
   * @param {pb.Race} race This race, whole.
   * @param {string | undefined} playerId
   */
  show(race, playerId) {
    this.number = race.number;
    this.start = race.startMs ?? 0;
    this.interrupted = race.interrupted ?? false;
    this.deadline = race.deadlineMs;
    this.#zero = performance.now() - (race.clockMs ?? 0);
    this.stoppedAt = 0;
    this.results = this.save = null;
    race.lanes.forEach((lane) => this.onLane(lane));
    this.seat = race.racers.findIndex((racer) => racer.id === playerId);
    if (this.own && has(this.own, "LEFT")) this.seat = -1;
    this.#written = this.#answered = this.own?.sequence ?? 0;
    this.#sequence = Math.max(this.#sequence, this.#written);
  }

  /** @param {Partial<pb.Lane>} lane */
  onLane(lane) {
    this.lanes[lane.seat ?? 0] = { ...BLANK_LANE, ...lane };
  }

  /** @param {pb.Answer} answer */
  onAnswer(answer) {
    this.#answered = answer.sequence;
    if (answer.lane) this.onLane(answer.lane);
  }

  /**
   * @param {{direction: string} | {undo: true}} input
   * @returns {boolean} False if it was over the speed limit, and so dropped.
   */
  press(input) {
    const own = this.own;
    const open = own && ("undo" in input ? isActive(own) : has(own, "PLAYING"));
    if (!open || this.stoppedAt || this.clock < this.start || this.#written < this.#sequence)
      return true;
    const now = performance.now();
    const interval = 1000 / this.setup.movesPerSecond;
    if (this.#limitFullAt - now > interval * (this.setup.moveBurst - 1)) return false;
    this.#limitFullAt = Math.max(this.#limitFullAt, now) + interval;
    this.#moves.push({ ...input, attempt: own.attempt, sequence: ++this.#sequence });
    if (this.#moves.length > catalogue.resendable) this.#moves.shift();
    this.sendMoves();
    return true;
  }

  /** Sends those that the server lacks, as far as it can take them yet. */
  sendMoves() {
    const own = this.own;
    if (!own || this.#written === this.#sequence || this.stoppedAt || this.clock < this.start)
      return;
    for (const move of this.#moves.filter((each) => each.sequence > this.#written)) {
      // A crash may have undone a restart, whose pause has to pass again.
      if (move.attempt > own.attempt && (this.#answered < this.#written || has(own, "STUCK")))
        return;
      this.send({ move: { ...move, race: this.number } });
      this.#written = move.sequence;
    }
  }
}
