-- A tournament's prize pool is the ledger account of kind 'pool' whose place_id is the tournament's id.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    archived INTEGER NOT NULL DEFAULT 0,  -- it is over, and its channel has been told
    state TEXT NOT NULL,  -- Tournament
    posted TEXT           -- Notices: which messages show it
) STRICT;
CREATE INDEX tournaments_by_guild ON tournaments (guild_id, id);
CREATE INDEX current_tournaments ON tournaments (id) WHERE NOT archived;

CREATE TABLE tournament_entries (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    state TEXT NOT NULL,  -- Entry
    PRIMARY KEY (tournament_id, number)
) STRICT, WITHOUT ROWID;

-- A server with no row is in season 1.
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    started_at REAL NOT NULL,
    PRIMARY KEY (guild_id, number)
) STRICT, WITHOUT ROWID;

-- One row for each player, however often they entered: their best place, and their totals.
CREATE TABLE results (
    tournament_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    name TEXT NOT NULL,
    place INTEGER NOT NULL,
    field INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    paid INTEGER NOT NULL,
    prize INTEGER NOT NULL,
    points INTEGER NOT NULL,
    finished_at REAL NOT NULL,
    PRIMARY KEY (tournament_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_season ON results (guild_id, season);
CREATE INDEX results_by_player ON results (user_id, guild_id);

-- Whose chips a hand was played for: a Purse.
ALTER TABLE hands ADD COLUMN purse TEXT NOT NULL DEFAULT 'cash';
