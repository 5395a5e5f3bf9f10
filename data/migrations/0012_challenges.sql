-- A match on a set. Its scores and head-to-head records are read from the set's entries.
CREATE TABLE challenges (
    set_id INTEGER PRIMARY KEY REFERENCES sets ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    challenger_id INTEGER NOT NULL,
    open_to_all INTEGER NOT NULL,
    rematch_of INTEGER UNIQUE,
    message_id INTEGER,
    -- How often its message has been posted, and how often somebody has deleted it.
    posts INTEGER NOT NULL DEFAULT 0,
    deletions INTEGER NOT NULL DEFAULT 0,
    -- The channel has had the result, or is out of reach.
    announced INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX unannounced_challenges ON challenges (set_id) WHERE NOT announced;

-- The challenger, and the friends that they named.
CREATE TABLE challenge_members (
    set_id INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (set_id, user_id)
) STRICT;
CREATE INDEX challenge_members_by_user ON challenge_members (user_id);
