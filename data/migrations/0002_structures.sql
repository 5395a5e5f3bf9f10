-- A server's own tournament structures. The built-in ones are in data/structures.
CREATE TABLE structures (
    guild_id INTEGER NOT NULL,
    key TEXT NOT NULL,  -- the name, case-folded
    name TEXT NOT NULL,
    structure TEXT NOT NULL,  -- Structure
    PRIMARY KEY (guild_id, key)
) STRICT, WITHOUT ROWID;
