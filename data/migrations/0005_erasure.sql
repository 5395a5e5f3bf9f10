-- Members whose erasure is not finished.
CREATE TABLE erasures (
    user_id INTEGER PRIMARY KEY,
    last_hand_id INTEGER  -- only their hands up to this one remain; NULL if nothing has been erased yet
) STRICT;

-- Members who were erased lately, and so cannot be again just yet.
CREATE TABLE erased (
    fingerprint BLOB PRIMARY KEY,  -- a hash of their id
    until REAL NOT NULL
) STRICT, WITHOUT ROWID;

-- Servers that have removed the bot.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    erase_at REAL NOT NULL
) STRICT;

-- So that erasing one member or server reads nobody else's rows.
CREATE INDEX accounts_by_user ON accounts (user_id);
CREATE INDEX entries_by_account ON entries (account_id);
CREATE INDEX transfers_by_guild ON transfers (guild_id);
CREATE INDEX hands_by_guild ON hands (guild_id);
CREATE INDEX tournament_entries_by_user ON tournament_entries (user_id);
