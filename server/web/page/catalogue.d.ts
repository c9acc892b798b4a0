// What server/web/catalogue.cpp serves as /catalogue.js.
export interface ModeInfo {
  name: string;
  key: string;
  title: string;
  summary: string;
  hasGoal: boolean;
  hasMinutes: boolean;
  listed: boolean;
  alone: boolean;
  countsDown: boolean;
  hasRounds: boolean;
  idleMs: number;
}

declare const catalogue: {
  protocol: number;
  modes: ModeInfo[];
  rules: { name: string; key: string; title: string; summary: string }[];
  sizes: { size: number; goals: number[]; defaultGoal: number; winningTile: number }[];
  minutes: number[];
  defaultMinutes: number;
  defaultSize: number;
  series: number[];
  bots: string[];
  /** By the number still in. */
  knockedOut: number[];
  restartMs: number;
  firstRoundMs: number;
  roundMs: number;
  pingMs: number;
  silenceMs: number;
  redialMs: number;
  nameLength: number;
  chatLength: number;
  resendable: number;
};
export default catalogue;
