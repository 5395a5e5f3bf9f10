-- Times are seconds since the epoch. JSON columns hold the Structs named beside them.

CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value ANY NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}'  -- GuildSettings
) STRICT;

CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    preferences TEXT NOT NULL DEFAULT '{}',  -- Preferences
    dm_channel_id INTEGER,
    dms_refused_at REAL
) STRICT;

-- The double-entry ledger. A transfer's entries sum to zero, and so do a server's balances.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    place_id INTEGER NOT NULL,  -- a seat's table; otherwise 0
    user_id INTEGER NOT NULL,
    balance INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, user_id, kind, place_id),
    CONSTRAINT not_overdrawn CHECK (balance >= 0 OR kind = 'house')
) STRICT;

CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    guild_id INTEGER NOT NULL,
    reason TEXT NOT NULL,
    at REAL NOT NULL
) STRICT;

CREATE TABLE entries (
    transfer_id INTEGER NOT NULL REFERENCES transfers,
    account_id INTEGER NOT NULL REFERENCES accounts,
    amount INTEGER NOT NULL,
    PRIMARY KEY (transfer_id, account_id)
) STRICT, WITHOUT ROWID;

-- What admins did.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    at REAL NOT NULL,
    actor_id INTEGER NOT NULL,
    subject_id INTEGER,
    deed TEXT NOT NULL
) STRICT;
CREATE INDEX journal_by_guild ON journal (guild_id, id);

-- A closed table's row stays until its channel has been told.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    state TEXT NOT NULL,  -- Table
    play TEXT,            -- StoredPlay: the deck and the decisions so far
    posted TEXT           -- Posted: which messages show the table
) STRICT;
CREATE UNIQUE INDEX one_table_per_channel ON tables (channel_id) WHERE NOT closed;

CREATE TABLE hands (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,  -- whoever can see this channel may look the hand up
    finished_at REAL NOT NULL,
    record TEXT NOT NULL,  -- HandRecord
    shuffle BLOB NOT NULL  -- Shuffle, as MessagePack
) STRICT;

CREATE TABLE hand_players (
    hand_id INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE,
    position INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    revealed INTEGER NOT NULL DEFAULT 0,  -- the player has shared the hand with their cards
    PRIMARY KEY (hand_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX hands_by_player ON hand_players (user_id, guild_id, hand_id);
