// The parts of proto/ that the page reads. JSON leaves out a field that is zero, empty or false, and
// writes 64-bit numbers as strings and bytes as base64.
declare namespace pb {
  interface Player {
    id: string;
    name: string;
    bot?: boolean;
    colour?: number;
  }
  interface Options {
    mode?: string;
    rules?: string;
    size: number;
    goal: number;
    minutes: number;
    noLimits?: boolean;
    practice?: boolean;
    hideBoards?: boolean;
  }
  interface Settings {
    isPrivate?: boolean;
    locked?: boolean;
    chatOff?: boolean;
    series?: number;
    manualStart?: boolean;
  }
  interface Member {
    player: Player;
    ready?: boolean;
    wins?: number;
    role?: string;
    away?: boolean;
    inactive?: boolean;
  }
  interface Score {
    player: Player;
    points?: number;
    gained?: number;
  }
  interface Room {
    id: number;
    name: string;
    code?: string;
    options: Options;
    settings: Settings;
    members: Member[];
    ownerId: string;
    actingOwnerId?: string;
    optionsRevision: number;
    startsInMs?: number;
    racing?: boolean;
    onlookers?: number;
    series: { played?: number; scores?: Score[] };
  }
  interface RoomSummary {
    id: number;
    name: string;
    options: Options;
    players?: number;
    racing?: boolean;
    locked?: boolean;
  }
  interface Lane {
    seat: number;
    board: string;
    score: string;
    bestScore: string;
    roundScore: string;
    attempt: number;
    moves: number;
    sequence: number;
    place: number;
    status: string;
    statusMs: number;
    movedMs: number;
    incoming: number;
    missiles: number;
    target: number;
    travels: string;
  }
  interface Race {
    id: string;
    number: number;
    options: Options;
    clockMs?: number;
    startMs?: number;
    interrupted?: boolean;
    deadlineMs: number;
    racers: Player[];
    lanes: Partial<Lane>[];
    movesPerSecond: number;
    moveBurst: number;
  }
  interface Move {
    race?: number;
    attempt: number;
    sequence: number;
    direction?: string;
    undo?: boolean;
  }
  interface Answer {
    sequence: number;
    lane?: Partial<Lane>;
  }
  interface Performance {
    player: Player;
    rank: number;
    score?: string;
    timeMs?: number;
    moves?: number;
    board?: string;
    left?: boolean;
    scores?: string[];
  }
  interface Results {
    raceId: string;
    seed?: string;
    standings: Performance[];
    stepMs?: number;
    durationMs?: number;
    calledOff?: boolean;
    interrupted?: boolean;
    isVoid?: boolean;
  }
  interface Record {
    playerId: string;
    personalBest?: boolean;
    rating?: number;
    ratingChange?: number;
    notListed?: string;
    notRated?: string;
  }
  interface SaveStatus {
    raceId?: string;
    saved?: boolean;
    records?: Record[];
  }
  interface Entry {
    performance: Performance;
    raceId?: string;
    playedAt: string;
    resultId: string;
    rating?: number;
    ratingChange?: number;
  }
  interface PlayerPage {
    player: Player;
    games?: number;
    wins?: number;
    ratings?: number[];
    more?: boolean;
    history?: { entry: Entry; options: Options; racers: number }[];
  }
  interface ChatLine {
    number: number;
    player: Player;
    text: string;
  }
  interface Error {
    code: string;
    message: string;
    freeName?: string;
    claimCode?: string;
  }
  interface Welcome {
    serverName: string;
    sites?: string[];
  }
  interface Response {
    id?: number;
    error?: Error;
    signedIn?: { player: Player; inRoom?: boolean };
    rooms?: { rooms?: RoomSummary[] };
    playerPage?: PlayerPage;
    leaderboard?: { entries?: Entry[]; total?: number; own?: Entry };
  }
  interface ServerMessage {
    welcome?: Welcome;
    goodbye?: Error;
    response?: Response;
    answer?: Answer;
    pong?: object;
    room?: Room;
    race?: Race;
    lane?: Partial<Lane>;
    deadline?: { deadlineMs: number };
    results?: Results;
    saveStatus?: SaveStatus;
    chat?: ChatLine;
    kicked?: object;
    leaderboardChanged?: object;
  }
}

/** An element to be, as dom.js draws it. */
interface Sketch {
  tag: string;
  props: Record<string, unknown>;
  children: Child[];
}
type Child = Sketch | Node | string | number | false | null | undefined;
