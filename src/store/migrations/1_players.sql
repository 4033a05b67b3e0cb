CREATE TABLE players (
    key_hash      BYTEA PRIMARY KEY,
    -- Milliseconds since 1970, as every time is.
    used          BIGINT NOT NULL,
    played        BIGINT NOT NULL,
    wins          BIGINT NOT NULL,
    losses        BIGINT NOT NULL,
    streak        BIGINT NOT NULL,
    best_streak   BIGINT NOT NULL,
    -- Days since 1970.
    daily_started BIGINT,
    daily_is_open BIGINT NOT NULL,
    daily_won     BIGINT,
    daily_streak  BIGINT NOT NULL,
    -- Wins by misses.
    wins_0        BIGINT NOT NULL,
    wins_1        BIGINT NOT NULL,
    wins_2        BIGINT NOT NULL,
    wins_3        BIGINT NOT NULL,
    wins_4        BIGINT NOT NULL,
    wins_5        BIGINT NOT NULL,
    wins_6        BIGINT NOT NULL,
    wins_7        BIGINT NOT NULL
);

CREATE INDEX players_by_use ON players (used);
