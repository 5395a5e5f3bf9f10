-- Who has invited whom lately, to ration invitations. A row is deleted once it no longer counts.
CREATE TABLE invitations (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    sender_id INTEGER NOT NULL,
    guest_id INTEGER NOT NULL,
    at REAL NOT NULL
) STRICT;
CREATE INDEX invitations_by_sender ON invitations (sender_id, at);
CREATE INDEX invitations_by_guest ON invitations (guest_id, at);
