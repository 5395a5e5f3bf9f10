-- Running totals of cash hands, so that no question reads the hands themselves. A player's rows are bounded
-- in number however much they play, and every key starts with (guild_id, user_id).

-- The leaderboards. `week` and `month` are when the latest one that the player played in began.
CREATE TABLE record_winnings (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    hands INTEGER NOT NULL,
    net INTEGER NOT NULL,
    week INTEGER NOT NULL,
    week_hands INTEGER NOT NULL,
    week_net INTEGER NOT NULL,
    month INTEGER NOT NULL,
    month_hands INTEGER NOT NULL,
    month_net INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE record_totals (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,  -- a game's key, or '' for all games together
    hands INTEGER NOT NULL,
    net INTEGER NOT NULL,
    big_bets REAL NOT NULL,  -- each hand's net over its own big bet
    played INTEGER NOT NULL,
    steal_chances INTEGER NOT NULL,
    steals INTEGER NOT NULL,
    showdowns INTEGER NOT NULL,
    showdowns_won INTEGER NOT NULL,
    biggest_pot INTEGER NOT NULL,
    biggest_pot_hand INTEGER NOT NULL,  -- means nothing while biggest_pot is 0
    first_at REAL NOT NULL,
    last_at REAL NOT NULL,
    stride INTEGER NOT NULL DEFAULT 1,  -- hands between two points of the curve; it doubles as they add up
    PRIMARY KEY (guild_id, user_id, game)
) STRICT, WITHOUT ROWID;

-- The graph: a player's net after every `stride` hands. The triggers keep it in step with record_totals.
CREATE TABLE record_curve (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    hands INTEGER NOT NULL,
    net INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, game, hands)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER start_curve AFTER INSERT ON record_totals WHEN new.hands = 1 BEGIN
    INSERT INTO record_curve
    VALUES (new.guild_id, new.user_id, new.game, new.hands, new.net, CAST(new.last_at AS INTEGER));
END;

CREATE TRIGGER extend_curve AFTER UPDATE OF hands ON record_totals WHEN new.hands % new.stride = 0 BEGIN
    INSERT INTO record_curve
    VALUES (new.guild_id, new.user_id, new.game, new.hands, new.net, CAST(new.last_at AS INTEGER));
END;

CREATE TRIGGER thin_curve AFTER UPDATE OF stride ON record_totals WHEN new.stride != old.stride BEGIN
    DELETE FROM record_curve
    WHERE guild_id = new.guild_id AND user_id = new.user_id AND game = new.game AND hands % new.stride != 0;
END;

CREATE TRIGGER erase_curve AFTER DELETE ON record_totals BEGIN
    DELETE FROM record_curve WHERE guild_id = old.guild_id AND user_id = old.user_id AND game = old.game;
END;
