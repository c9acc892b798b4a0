// A live leaderboard. Its address holds the same parameters as /api/leaderboard.
import { go, stored } from "../app.js";
import catalogue from "../catalogue.js";
import { h } from "../dom.js";
import { formatDate, formatScore, modeOf } from "../format.js";
import { loader, session } from "../session.js";
import { roomAddress } from "../visit.js";
import { button, choice, pageLink, playerName } from "../widgets.js";
import { aboutSize, aimChoice, rulesChoice, sizeChoice } from "./options.js";
import { nameCell, rankCell, ratingCell, replayCell, table, timeCell } from "./ranking.js";

const PAGE_ROWS = 50;
/** @type {[string, string][]} */
const PERIODS = [
  ["today", "Today"],
  ["week", "This week"],
  ["all", "All time"],
];
const load = loader();

/** @param {Partial<pb.Options>} options */
const parametersOf = ({ size, goal, minutes, rules }) => ({
  size,
  goal,
  minutes,
  rules: catalogue.rules.find((each) => each.name === rules)?.key,
});

/** @type {(parameters: Record<string, unknown>, query?: URLSearchParams) => string} */
function addressWith(parameters, query = new URLSearchParams()) {
  for (const [name, value] of Object.entries(parameters)) {
    if (value) query.set(name, String(value));
    else if (value !== undefined) query.delete(name);
  }
  return `/leaderboard?${query}`;
}

/** Of the list that such a race counts for. @param {pb.Options} options */
export function listAddress(options) {
  const { listed, key, hasGoal, hasMinutes } = modeOf(options);
  const aim = { goal: hasGoal && options.goal, minutes: hasMinutes && options.minutes };
  return addressWith(listed ? { list: key, ...parametersOf(options), ...aim } : { list: "rating" });
}

/** @param {Record<string, unknown>} parameters */
function change(parameters) {
  const query = new URLSearchParams(location.search.toLowerCase());
  // Without what a new list has no use for.
  const { list } = parameters;
  const unused = list ? { goal: false, minutes: false, "mean-of-five": false } : {};
  const bare =
    list === "rating" || list === "daily" ? { size: false, rules: false, bots: false } : {};
  go(addressWith({ page: false, ...unused, ...bare, ...parameters }, query), { replace: true });
}

function readAddress() {
  const query = new URLSearchParams(location.search.toLowerCase());
  const isOn = (/** @type {string} */ name) => !["0", "false", null].includes(query.get(name));
  const number = (/** @type {string} */ name) =>
    Math.min(Math.max(parseInt(query.get(name) ?? "") || 0, 0), 1e6);
  const mode =
    catalogue.modes.find((each) => each.listed && each.key === query.get("list")) ??
    catalogue.modes[0];
  const list = query.get("list") === "rating" ? "rating" : mode.key;
  const hasBoards = list !== "rating" && list !== "daily";
  const size = (hasBoards && number("size")) || catalogue.defaultSize;
  const options = {
    mode: mode.name,
    size,
    goal: (mode.hasGoal && number("goal")) || aboutSize(size).defaultGoal,
    minutes: (mode.hasMinutes && number("minutes")) || catalogue.defaultMinutes,
    rules: catalogue.rules.find((each) => hasBoards && each.key === query.get("rules"))?.name,
  };
  const period = PERIODS.find(([key]) => key === query.get("period"))?.[0] ?? "all";
  const hasGoal = list !== "rating" && mode.hasGoal;
  const mean = hasGoal && isOn("mean-of-five");
  return {
    list,
    hasBoards,
    hasGoal,
    options,
    period,
    mean,
    bots: list !== "rating" && isOn("bots"),
    page: number("page") || 1,
  };
}

/** @param {ReturnType<typeof readAddress>} shown */
function filters({ list, hasBoards, hasGoal, options, mean, bots }) {
  const lists = catalogue.modes
    .filter((mode) => mode.listed)
    .map(({ key, title }) => [key, key === "solo" ? "High score" : title]);
  const set = (/** @type {Partial<pb.Options>} */ picked) =>
    change({ ...parametersOf(picked), ...(!modeOf(options).hasGoal && { goal: false }) });
  return h(
    ".filters",
    null,
    choice(
      "List",
      /** @type {[string, string][]} */ ([...lists, ["rating", "Rating"]]),
      list,
      (key) => change({ list: key }),
    ),
    hasBoards ? [aimChoice(options, set), sizeChoice(options, set), rulesChoice(options, set)] : [],
    hasGoal &&
      choice(
        "Measure",
        [
          [false, "Best"],
          [true, "Mean of five"],
        ],
        mean,
        (on) => change({ "mean-of-five": on }),
      ),
    list !== "rating" &&
      choice(
        "Players",
        [
          [false, "People"],
          [true, "Bots"],
        ],
        bots,
        (on) => change({ bots: on }),
      ),
  );
}

export function leaderboardScreen() {
  const shown = readAddress();
  const { list, hasGoal, options, period, page, bots } = shown;
  const viewerId = stored("player") || undefined;
  const { leaderboard, error } = load({
    getLeaderboard: {
      ...{ options, bots, viewerId, offset: (page - 1) * PAGE_ROWS, limit: PAGE_ROWS, watch: true },
      period: period === "all" ? undefined : `PERIOD_${period.toUpperCase()}`,
      measure:
        list === "rating" ? "MEASURE_RATING" : shown.mean ? "MEASURE_MEAN_OF_FIVE" : undefined,
    },
  });
  const { entries = [], total = 0, own } = leaderboard ?? {};
  const isOwn = (/** @type {pb.Entry} */ entry) => entry.performance.player.id === viewerId;
  const row = (/** @type {pb.Entry} */ entry) =>
    h(
      "tr",
      { class: isOwn(entry) && "mine" },
      rankCell(entry.performance.rank),
      nameCell(entry.performance, playerName(entry.performance.player, { dot: false })),
      hasGoal && timeCell(entry.performance),
      list === "rating"
        ? ratingCell({ rating: entry.rating })
        : h("td", null, formatScore(entry.performance.score)),
      h("td.wide.muted", null, formatDate(entry.playedAt)),
      replayCell(entry),
    );
  const rows = own && !entries.some(isOwn) ? [...entries, own] : entries;
  return h(
    "main.lists",
    { id: "leaderboard" },
    h(
      "header.filters",
      null,
      h("h1.grow", null, "Leaderboard ", h("small.muted", null, session.welcome?.serverName)),
      choice("Period", PERIODS, period, (key) => change({ period: key })),
    ),
    filters(shown),
    h(
      "section.panel",
      null,
      rows.length > 0
        ? table(
            ["#", "Player", hasGoal && "Time", list === "rating" ? "Rating" : "Score", "When", ""],
            rows.map(row),
          )
        : h(
            "p.muted",
            null,
            error?.message ?? (leaderboard ? "Nobody is on this list yet." : "Loading…"),
          ),
    ),
    h(
      "footer.actions",
      null,
      pageLink(roomAddress(), "button", session.room ? "Back" : "Play"),
      h("span.grow"),
      page > 1 && button("Previous", () => change({ page: page - 1 })),
      page * PAGE_ROWS < total && button("Next", () => change({ page: page + 1 })),
    ),
  );
}
