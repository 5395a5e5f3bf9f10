-- Members who asked to be told when someone wants a game.
CREATE TABLE alert_subscribers (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) STRICT, WITHOUT ROWID;

-- The pings that they have had lately, which ration the next.
CREATE TABLE alerts (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    caller_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    at REAL NOT NULL
) STRICT;

CREATE INDEX alerts_by_user ON alerts (user_id, at);
