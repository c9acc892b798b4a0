// The choices that make up a race, for the lobby, a solo game and the leaderboard.
import catalogue from "../catalogue.js";
import { modeOf } from "../format.js";
import { choice } from "../widgets.js";

/** @typedef {((change: Partial<pb.Options>) => unknown) | false} SetOptions */

/** @type {(size: number) => (typeof catalogue.sizes)[number]} */
export const aboutSize = (size) =>
  catalogue.sizes.find((each) => each.size === size) ?? catalogue.sizes[0];

/** @type {(options: pb.Options, set: SetOptions) => Sketch | false} */
export function aimChoice(options, set) {
  if (modeOf(options).hasGoal) {
    const { goals } = aboutSize(options.size);
    return choice(
      "Goal",
      goals.map((goal) => [goal, String(goal)]),
      options.goal,
      set && ((goal) => set({ goal })),
    );
  }
  return (
    modeOf(options).hasMinutes &&
    choice(
      "Time",
      catalogue.minutes.map((each) => [each, `${each} min`]),
      options.minutes,
      set && ((minutes) => set({ minutes })),
    )
  );
}

/** @type {(options: pb.Options, set: SetOptions) => Sketch} */
export function sizeChoice(options, set) {
  const resized = (/** @type {number} */ size) => {
    const { goals, defaultGoal } = aboutSize(size);
    return { size, goal: goals.includes(options.goal) ? options.goal : defaultGoal };
  };
  return choice(
    "Board",
    catalogue.sizes.map(({ size }) => [size, `${size}×${size}`]),
    options.size,
    set && ((size) => set(resized(size))),
  );
}

/** @type {(options: pb.Options, set: SetOptions) => Sketch} */
export const rulesChoice = (options, set) =>
  choice(
    "Rules",
    catalogue.rules.map((rules) => [rules.name, rules.title]),
    options.rules ?? catalogue.rules[0].name,
    set && ((rules) => set({ rules })),
  );
