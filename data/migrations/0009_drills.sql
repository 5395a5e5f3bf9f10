-- A member's latest round of each theme and game, and their totals for those.
CREATE TABLE drills (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    theme TEXT NOT NULL,
    game TEXT NOT NULL,
    seed INTEGER NOT NULL,
    -- The spot on show: its number from 1, the seed of its deal, and the answer once it is given.
    number INTEGER NOT NULL,
    deal INTEGER NOT NULL,
    answer TEXT,
    score INTEGER NOT NULL,
    total_answered INTEGER NOT NULL DEFAULT 0,
    total_right INTEGER NOT NULL DEFAULT 0,
    -- Of finished rounds.
    best_score INTEGER,
    PRIMARY KEY (guild_id, user_id, theme, game)
) STRICT, WITHOUT ROWID;

CREATE INDEX drills_by_user ON drills (user_id);
