-- Hands that a member brought from elsewhere or posted. An id is that of the interaction that made it.
CREATE TABLE hand_copies (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    until REAL NOT NULL,
    content TEXT NOT NULL  -- an Upload or a Post, as JSON
) STRICT;

CREATE INDEX hand_copies_by_user ON hand_copies (user_id);

CREATE TABLE spot_answers (
    post_id INTEGER NOT NULL REFERENCES hand_copies (id) ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    choice INTEGER NOT NULL,  -- its place among the decision's choices
    PRIMARY KEY (post_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX spot_answers_by_user ON spot_answers (user_id);
