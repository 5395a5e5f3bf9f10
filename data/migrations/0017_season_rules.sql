ALTER TABLE seasons ADD COLUMN rules TEXT NOT NULL DEFAULT '{}';  -- SeasonRules, as JSON
ALTER TABLE seasons ADD COLUMN closing TEXT;  -- Closing, as JSON, once it has reached its end by itself

-- Leaders who were found to have left the server, whose seats in a final pass down the table.
CREATE TABLE season_leavers (
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, user_id)
) STRICT, WITHOUT ROWID;
