-- What /history filters by. It is apart from the hands so that a search reads a few bytes of each, not its record.
CREATE TABLE hand_summaries (
    hand_id INTEGER PRIMARY KEY REFERENCES hands ON DELETE CASCADE,
    game TEXT NOT NULL,
    purse TEXT NOT NULL,
    pot_big_bets INTEGER NOT NULL  -- all its pots together, rounded down
) STRICT;

-- A damaged record is left out, so that it cannot stop the upgrade.
INSERT OR IGNORE INTO hand_summaries
SELECT id, json_extract(record, '$[0].game_key'), purse, CAST(
    (SELECT sum(value) FROM json_tree(record, '$[4]') WHERE key = 'amount')
    / json_extract(record, '$[0].stakes.big_bet') AS INTEGER
)
FROM hands WHERE json_valid(record);

-- As record_totals and record_curve, for practice tables. No leaderboard or season reads them.
CREATE TABLE practice_totals (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    hands INTEGER NOT NULL,
    net INTEGER NOT NULL,
    big_bets REAL NOT NULL,
    played INTEGER NOT NULL,
    steal_chances INTEGER NOT NULL,
    steals INTEGER NOT NULL,
    showdowns INTEGER NOT NULL,
    showdowns_won INTEGER NOT NULL,
    biggest_pot INTEGER NOT NULL,
    biggest_pot_hand INTEGER NOT NULL,
    first_at REAL NOT NULL,
    last_at REAL NOT NULL,
    squares REAL NOT NULL,  -- of each hand's big bets, for the margin of the rate
    stride INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (guild_id, user_id, game)
) STRICT, WITHOUT ROWID;
-- Someone who only practises has no account to say which servers they play in.
CREATE INDEX practice_by_user ON practice_totals (user_id);

CREATE TABLE practice_curve (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    hands INTEGER NOT NULL,
    net INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, game, hands)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER start_practice_curve AFTER INSERT ON practice_totals WHEN new.hands = 1 BEGIN
    INSERT INTO practice_curve
    VALUES (new.guild_id, new.user_id, new.game, new.hands, new.net, CAST(new.last_at AS INTEGER));
END;

CREATE TRIGGER extend_practice_curve AFTER UPDATE OF hands ON practice_totals WHEN new.hands % new.stride = 0 BEGIN
    INSERT INTO practice_curve
    VALUES (new.guild_id, new.user_id, new.game, new.hands, new.net, CAST(new.last_at AS INTEGER));
END;

CREATE TRIGGER thin_practice_curve AFTER UPDATE OF stride ON practice_totals WHEN new.stride != old.stride BEGIN
    DELETE FROM practice_curve
    WHERE guild_id = new.guild_id AND user_id = new.user_id AND game = new.game AND hands % new.stride != 0;
END;

CREATE TRIGGER erase_practice_curve AFTER DELETE ON practice_totals BEGIN
    DELETE FROM practice_curve WHERE guild_id = old.guild_id AND user_id = old.user_id AND game = old.game;
END;

-- The practice hands that are already stored, oldest first. `tally` is in bot/storage/migrations.py.
-- A member who is part-way through erasure still has their id on some hands, which must not bring figures back.
WITH tallied AS MATERIALIZED (
    SELECT guild_id, user_id, game, id, finished_at, tally(record, position) AS figures
    FROM hand_summaries CROSS JOIN hands ON id = hand_id CROSS JOIN hand_players USING (hand_id, guild_id)
    WHERE hand_summaries.purse = 'practice' AND user_id > 0 AND NOT EXISTS (
        SELECT 1 FROM erasures WHERE erasures.user_id = hand_players.user_id AND last_hand_id >= id
    )
)
INSERT INTO practice_totals
SELECT guild_id, user_id, iif(together, '', game), 1,
    json_extract(figures, '$.net'),
    json_extract(figures, '$.big_bets'),
    json_extract(figures, '$.played'),
    json_extract(figures, '$.could_steal'),
    json_extract(figures, '$.stole'),
    json_extract(figures, '$.showdown'),
    json_extract(figures, '$.showdown') AND json_extract(figures, '$.collected') > 0,
    json_extract(figures, '$.collected'),
    id, finished_at, finished_at,
    json_extract(figures, '$.big_bets') * json_extract(figures, '$.big_bets'),
    1
FROM tallied CROSS JOIN (SELECT 0 AS together UNION ALL SELECT 1)
WHERE figures IS NOT NULL ORDER BY id
ON CONFLICT DO UPDATE SET
    hands = hands + 1,
    net = net + excluded.net,
    big_bets = big_bets + excluded.big_bets,
    played = played + excluded.played,
    steal_chances = steal_chances + excluded.steal_chances,
    steals = steals + excluded.steals,
    showdowns = showdowns + excluded.showdowns,
    showdowns_won = showdowns_won + excluded.showdowns_won,
    biggest_pot = max(biggest_pot, excluded.biggest_pot),
    biggest_pot_hand = iif(excluded.biggest_pot > biggest_pot, excluded.biggest_pot_hand, biggest_pot_hand),
    last_at = excluded.last_at,
    squares = squares + excluded.squares,
    stride = iif(hands < stride * 256, stride, stride * 2);
