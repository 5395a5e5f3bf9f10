-- Each day's set whose results are still to be posted, and when to try next.
CREATE TABLE day_posts (
    set_id INTEGER PRIMARY KEY REFERENCES sets ON DELETE CASCADE,
    due_at REAL NOT NULL
) STRICT;

CREATE INDEX day_posts_by_time ON day_posts (due_at);

-- The ten seconds let a press that came just in time be stored.
CREATE TRIGGER owe_day_post AFTER INSERT ON sets WHEN new.day IS NOT NULL BEGIN
    INSERT INTO day_posts VALUES (new.id, new.closes_at + 10);
END;

-- Members who asked to be reminded of today's hands.
CREATE TABLE reminders (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    -- Where they asked, which the reminder links to.
    channel_id INTEGER NOT NULL,
    -- On the server's clock.
    hour INTEGER NOT NULL,
    asked_on INTEGER NOT NULL,
    due_at REAL NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX reminders_by_time ON reminders (due_at);
