ALTER TABLE seasons ADD COLUMN best INTEGER NOT NULL DEFAULT 0;  -- how many of a player's results count; 0 is all
ALTER TABLE seasons ADD COLUMN next_name TEXT NOT NULL DEFAULT '';  -- for the season that is to follow it

-- One row for each tournament that has results.
CREATE TABLE season_events (
    tournament_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    counting TEXT NOT NULL  -- Counting
) STRICT;
CREATE INDEX events_by_season ON season_events (guild_id, season, counting);

-- What directors changed in a season: a member's points, or whether a tournament counts.
CREATE TABLE corrections (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,  -- CorrectionKind
    name TEXT NOT NULL,  -- of the member or the tournament
    reason TEXT NOT NULL,
    user_id INTEGER,
    points INTEGER NOT NULL
) STRICT;
CREATE INDEX corrections_by_season ON corrections (guild_id, season);

-- The sums of the results that count and of the corrections, so that a page of standings reads neither.
CREATE TABLE standings (
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    points INTEGER NOT NULL,
    played INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    prizes INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (guild_id, season, points DESC, wins DESC, prizes DESC, user_id);
CREATE INDEX standings_by_user ON standings (user_id);

DROP INDEX results_by_season;
CREATE INDEX results_by_season ON results (guild_id, season, user_id);

-- Every earlier tournament counted, and still does.
INSERT INTO season_events SELECT tournament_id, guild_id, season, 'counts' FROM results GROUP BY tournament_id;
INSERT INTO standings SELECT guild_id, season, user_id, name, points, played, wins, prizes FROM (
    SELECT guild_id, season, user_id, name, max(finished_at), sum(points) AS points, count(*) AS played,
        sum(place = 1) AS wins, sum(prize) AS prizes
    FROM results GROUP BY guild_id, season, user_id
);

-- Whom the bot gave a champion's role. It cannot list a role's members, and must know whom to take it from.
CREATE TABLE role_holders (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, role_id)
) STRICT, WITHOUT ROWID;

-- Members who may not play in a server. Erasing one blanks user_id and reason, and the bar stays.
CREATE TABLE bars (
    guild_id INTEGER NOT NULL,
    fingerprint BLOB NOT NULL,  -- a hash of their id
    user_id INTEGER,
    at REAL NOT NULL,
    until REAL,  -- NULL until it is lifted
    reason TEXT NOT NULL,
    PRIMARY KEY (guild_id, fingerprint)
) STRICT, WITHOUT ROWID;
