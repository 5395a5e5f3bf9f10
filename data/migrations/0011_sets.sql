-- Deals that each member plays once, alone, against house players: a day's hands, or a challenge's.
CREATE TABLE sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    -- The day's number, from 1 January 1970. A challenge has none.
    day INTEGER,
    starts_until REAL NOT NULL,
    closes_at REAL NOT NULL,
    pack TEXT NOT NULL,
    UNIQUE (guild_id, day)
) STRICT;

-- Where a run of choices leads in one deal. It is worked out once, and is the same for all who choose alike.
CREATE TABLE set_positions (
    set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE,
    number INTEGER NOT NULL,
    path TEXT NOT NULL,
    position TEXT NOT NULL,
    mark TEXT,
    PRIMARY KEY (set_id, number, path)
) STRICT;

CREATE TABLE set_entries (
    set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    started_at REAL NOT NULL,
    -- JSON lists: the member's choices in each hand begun, and the chips won in each hand finished.
    paths TEXT NOT NULL,
    nets TEXT NOT NULL,
    score INTEGER NOT NULL,
    finished_at REAL,
    PRIMARY KEY (set_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX set_entries_by_user ON set_entries (user_id);

-- A hash of the id of each member who began a set and then erased their data. It is kept until the set closes.
CREATE TABLE set_tries (
    set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE,
    fingerprint BLOB NOT NULL,
    PRIMARY KEY (set_id, fingerprint)
) STRICT, WITHOUT ROWID;
