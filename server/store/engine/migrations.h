// The tables. Entry n turns format n into format n + 1, and a released entry never changes. Both
// drivers run them, and each statement must end its line.
#pragma once

#include <array>

namespace race2048::server {

inline constexpr std::array kMigrations{R"(
  CREATE TABLE server (
    id BLOB NOT NULL,
    tick INTEGER NOT NULL DEFAULT 0  -- orders what happens, whatever the wall clock does
  );

  INSERT INTO server (id) VALUES (randomblob(16));

  CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    public_key BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL
  );

  CREATE TABLE races (
    id INTEGER PRIMARY KEY,
    uid BLOB NOT NULL UNIQUE,
    started_at INTEGER NOT NULL,
    ended_at INTEGER,             -- NULL while it runs, or if the server died first
    first_page INTEGER,           -- its oldest journal page; NULL once `log` is whole
    header BLOB NOT NULL,         -- pb.RaceHeader
    log BLOB                      -- pb.EventLog
  );
  CREATE INDEX races_in_journal ON races (first_page) WHERE first_page IS NOT NULL;

  CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    page BLOB NOT NULL            -- pb.JournalPage
  );

  CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    race INTEGER NOT NULL REFERENCES races,
    player INTEGER NOT NULL REFERENCES players,
    bot INTEGER NOT NULL,
    place INTEGER NOT NULL,
    score INTEGER NOT NULL,
    time_ms INTEGER,
    moves INTEGER NOT NULL,
    board BLOB NOT NULL,
    left_early INTEGER NOT NULL,
    list TEXT,                    -- NULL if unranked
    merit INTEGER NOT NULL,
    played_at INTEGER NOT NULL,
    UNIQUE (race, player)
  );

  -- Each player's newest solo game of each kind.
  CREATE TABLE solo_games (
    player INTEGER NOT NULL REFERENCES players,
    slot TEXT NOT NULL,
    race INTEGER NOT NULL UNIQUE REFERENCES races,
    opened INTEGER NOT NULL,      -- a tick
    finished INTEGER,             -- when the last game here that has ended was opened
    PRIMARY KEY (player, slot)
  );

  -- Each player's best result per list and period. It follows from `results`.
  CREATE TABLE bests (
    list TEXT NOT NULL,
    period TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    merit INTEGER NOT NULL,
    reached INTEGER NOT NULL,     -- a tick; the earlier of two equal merits leads
    result INTEGER NOT NULL REFERENCES results,
    PRIMARY KEY (list, period, player)
  ) WITHOUT ROWID;
  CREATE INDEX bests_in_order ON bests (list, period, merit DESC, reached, result);
)",
                                        R"(
ALTER TABLE players ADD asked_name TEXT NOT NULL DEFAULT '';  -- differs if the host has renamed
ALTER TABLE players ADD look_key TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD banned_at INTEGER;
ALTER TABLE players ADD mu REAL;                              -- NULL until a rated race
ALTER TABLE players ADD sigma REAL;
ALTER TABLE players ADD games INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD wins INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_by_look ON players (look_key);
CREATE INDEX players_banned ON players (banned_at) WHERE banned_at IS NOT NULL;

-- A key that asks the host for another key's player.
CREATE TABLE claims (
  public_key BLOB PRIMARY KEY,
  player INTEGER NOT NULL REFERENCES players,
  asked_name TEXT NOT NULL,
  code TEXT NOT NULL UNIQUE,
  address TEXT NOT NULL,
  tick INTEGER NOT NULL
);

CREATE TABLE rooms (
  id INTEGER PRIMARY KEY,
  state BLOB NOT NULL,          -- pb.StoredRoom
  race BLOB                     -- the uid of the race that it is running
);

ALTER TABLE races ADD day TEXT;  -- of a daily challenge
CREATE TABLE daily_seeds (day TEXT PRIMARY KEY, seed BLOB NOT NULL);
CREATE TABLE daily_attempts (
  day TEXT NOT NULL,
  player INTEGER NOT NULL REFERENCES players,
  PRIMARY KEY (day, player)
) WITHOUT ROWID;

ALTER TABLE results ADD tick INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD lap_ms INTEGER;  -- what a Sprint counts as in a mean of five
ALTER TABLE results ADD personal_best INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD rating INTEGER;  -- afterwards, in points; NULL if unrated
ALTER TABLE results ADD rating_change INTEGER;
ALTER TABLE results ADD mu_change REAL;
ALTER TABLE results ADD struck INTEGER NOT NULL DEFAULT 0;
CREATE INDEX results_by_player ON results (player, id);

UPDATE results SET tick = id - 1099511627776;  -- below every other tick
UPDATE results SET tick = reached FROM bests WHERE result = results.id;
UPDATE players SET asked_name = name, look_key = look_key(name),
  games = (SELECT count(*) FROM results JOIN races ON races.id = race
           WHERE player = players.id AND ended_at IS NOT NULL),
  wins = (SELECT count(*) FROM results AS own
          WHERE player = players.id AND place = 1 AND score > 0 AND left_early = 0
          AND EXISTS (SELECT 1 FROM results WHERE race = own.race AND place = 2));

-- With minus the tick, both columns of the order rise together, and SQL can seek to a pair.
DROP INDEX bests_in_order;
ALTER TABLE bests RENAME reached TO earliness;
UPDATE bests SET earliness = -earliness;
CREATE INDEX bests_in_order ON bests (list, period, merit, earliness, result);

-- How many rows of `bests` lie between this pair and the next rung's. See rank_index.h.
CREATE TABLE rungs (
  list TEXT NOT NULL,
  period TEXT NOT NULL,
  merit INTEGER NOT NULL,
  earliness INTEGER NOT NULL,
  size INTEGER NOT NULL,
  PRIMARY KEY (list, period, merit, earliness)
) WITHOUT ROWID;
INSERT INTO rungs SELECT list, period, 0, 0, count(*) FROM bests GROUP BY list, period;
)",
                                        R"(
-- Of several servers on one database, each has its own rooms, journal and solo games.
ALTER TABLE races ADD server INTEGER NOT NULL DEFAULT 0;
ALTER TABLE journal ADD server INTEGER NOT NULL DEFAULT 0;

CREATE TABLE own_rooms (
  server INTEGER NOT NULL,
  number INTEGER NOT NULL,
  state BLOB NOT NULL,
  race BLOB,
  PRIMARY KEY (server, number)
);
INSERT INTO own_rooms SELECT 0, id, state, race FROM rooms;
DROP TABLE rooms;
ALTER TABLE own_rooms RENAME TO rooms;

CREATE TABLE own_solo_games (
  server INTEGER NOT NULL,
  player INTEGER NOT NULL REFERENCES players,
  slot TEXT NOT NULL,
  race INTEGER NOT NULL UNIQUE REFERENCES races,
  opened INTEGER NOT NULL,
  finished INTEGER,
  PRIMARY KEY (server, player, slot)
);
INSERT INTO own_solo_games SELECT 0, player, slot, race, opened, finished FROM solo_games;
DROP TABLE solo_games;
ALTER TABLE own_solo_games RENAME TO solo_games;

-- The one that counts, should two servers each deal a first attempt.
ALTER TABLE daily_attempts ADD race INTEGER;
)",
                                        R"(
-- Results are the source of totals, ratings and leaderboards. See tables/derived/recompute.h.
ALTER TABLE server ADD recompute_tick INTEGER;  -- results from here on await a recomputation

ALTER TABLE players ADD uid BLOB;  -- identifies the player on any server
ALTER TABLE players ADD look_version INTEGER NOT NULL DEFAULT 0;  -- of the ICU that made look_key
UPDATE players SET uid = CASE WHEN id < 0 THEN public_key ELSE randomblob(16) END;
CREATE UNIQUE INDEX players_by_uid ON players (uid);
CREATE INDEX players_by_look_version ON players (look_version);

ALTER TABLE journal ADD written_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE daily_seeds ADD published INTEGER NOT NULL DEFAULT 0;
ALTER TABLE races ADD sort_key INTEGER;  -- set once, at its end. See allocate_sort_key()

-- The classification. `list` is now set too for a result that counts only in a mean of five.
ALTER TABLE results ADD played_on TEXT NOT NULL DEFAULT '';       -- the day that it is listed in
ALTER TABLE results ADD is_game INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD is_win INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD rated_place INTEGER;                      -- NULL if unrated
ALTER TABLE results ADD not_listed INTEGER NOT NULL DEFAULT 0;    -- pb.Exclusion, or 0 before format 4
ALTER TABLE results ADD not_rated INTEGER NOT NULL DEFAULT 0;
-- Derived, like rating and rating_change: the player's figures after this result.
ALTER TABLE results ADD total_games INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD total_wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results RENAME mu_change TO rating_mu;
ALTER TABLE results ADD rating_sigma REAL;

-- A solo game ranks by when it reached its score, and only on the day that it was last played.
DELETE FROM bests
WHERE list LIKE 'solo/%' AND merit <> (SELECT results.merit FROM results WHERE id = result);
UPDATE results SET tick = reached.tick
FROM (SELECT result, -max(earliness) AS tick FROM bests WHERE list LIKE 'solo/%'
      GROUP BY result) AS reached
WHERE reached.result = results.id;

-- Sort keys follow the time played, but keep the order of the ticks. A negative tick is of a
-- format 1 result that was nobody's best, which goes after the results stored before it.
CREATE TABLE race_keys AS
SELECT race, 64 * number + max(time_key - 64 * number) OVER (ORDER BY number) AS sort_key
FROM (SELECT race, time_key, row_number() OVER (
               ORDER BY CASE WHEN tick < 0 THEN latest_tick ELSE tick END, tick < 0, first_result
             ) AS number
      FROM (SELECT race, max(tick) AS tick, min(id) AS first_result,
                   max(max(tick)) OVER (ORDER BY min(id)) AS latest_tick,
                   max(played_at) * 1073741824 AS time_key
            FROM results GROUP BY race) AS stored) AS numbered;
UPDATE races SET sort_key = race_keys.sort_key FROM race_keys
WHERE race = id AND ended_at IS NOT NULL;
UPDATE server SET tick = tick + 64 + coalesce((SELECT max(sort_key) FROM race_keys), 0);

-- A result's tick becomes its race's sort key plus its index in the race.
UPDATE results SET tick = classified.tick, is_game = classified.is_game,
  played_on = coalesce(classified.day, date(played_at, 'unixepoch', 'localtime')),
  rated_place = CASE WHEN rating IS NULL OR (left_early = 1 AND moves = 0) THEN NULL
                     WHEN left_early = 1 THEN 4294967295
                     WHEN moves = 0 THEN 4294967294 ELSE place END
FROM (SELECT own.id, races.day, race_keys.sort_key + place - 1 AS tick,
             CASE WHEN ended_at IS NOT NULL AND (moves > 0 OR count(*) OVER (PARTITION BY own.race) > 1)
                  THEN 1 ELSE 0 END AS is_game
      FROM results AS own JOIN race_keys ON race_keys.race = own.race
      JOIN races ON races.id = own.race) AS classified
WHERE classified.id = results.id;
DROP TABLE race_keys;
CREATE INDEX results_in_order ON results (tick);
CREATE INDEX results_by_player_in_order ON results (player, tick);

-- Void races were not marked. They are the first places beyond a player's count of wins, and are
-- taken to be the shortest unrated ones.
UPDATE results SET is_win = 1
FROM (SELECT own.id, wins, row_number() OVER (
               PARTITION BY player ORDER BY rating IS NULL, length(log) DESC, own.id) AS number
      FROM results AS own JOIN players ON players.id = player JOIN races ON races.id = own.race
      WHERE place = 1 AND moves > 0 AND left_early = 0
      AND EXISTS (SELECT 1 FROM results AS rival WHERE race = own.race AND place = 2)) AS firsts
WHERE firsts.id = results.id AND number <= wins;

-- These are exact for each player's last result, on which new races build. The recomputation that
-- follows supplies the earlier values of sigma.
UPDATE results SET total_games = totals.games, total_wins = totals.wins, rating_mu = totals.mu,
  rating_sigma = CASE WHEN totals.mu IS NOT NULL THEN totals.sigma END
FROM (SELECT own.id, sigma, sum(is_game * (1 - struck)) OVER earlier AS games,
             sum(is_win * (1 - struck)) OVER earlier AS wins, 25 + sum(rating_mu) OVER earlier AS mu
      FROM results AS own JOIN players ON players.id = player
      WINDOW earlier AS (PARTITION BY player ORDER BY tick)) AS totals
WHERE totals.id = results.id;
UPDATE server SET recompute_tick = (SELECT min(tick) FROM results);

UPDATE bests SET earliness = -tick FROM results WHERE id = result;
DELETE FROM rungs;
INSERT INTO rungs
SELECT list, period, merit, earliness, CASE WHEN remaining < 512 THEN remaining ELSE 512 END
FROM (SELECT list, period, merit, earliness, row_number() OVER ascending AS number,
             count(*) OVER (PARTITION BY list, period) + 1 - row_number() OVER ascending AS remaining
      FROM bests WINDOW ascending AS (PARTITION BY list, period ORDER BY merit, earliness)) AS ranked
WHERE number % 512 = 1;
)"};

}  // namespace race2048::server
