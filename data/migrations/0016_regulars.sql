-- Members who asked to be entered for every night of a series. A series is known by its first night's id.
CREATE TABLE regulars (
    id INTEGER PRIMARY KEY,
    series_id INTEGER NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    terms TEXT NOT NULL,
    nights_away INTEGER NOT NULL DEFAULT 0,
    skips INTEGER,
    reminded_of REAL,
    notice TEXT,
    UNIQUE (series_id, user_id)
) STRICT;

CREATE INDEX regulars_by_user ON regulars (user_id);
