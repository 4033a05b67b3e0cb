CREATE TABLE classes (
    id            BIGINT PRIMARY KEY,
    code          TEXT NOT NULL UNIQUE,
    key_hash      BYTEA NOT NULL UNIQUE,
    used          BIGINT NOT NULL,
    owner         TEXT NOT NULL,
    game          TEXT NOT NULL,
    topic         TEXT,
    -- In milliseconds.
    timer         BIGINT,
    locked        BIGINT NOT NULL,
    rounds_played BIGINT NOT NULL
);

-- Apart from its class, whose row is written far more often.
CREATE TABLE lists (
    class_id BIGINT PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
    -- JSON: for each entry, an array of its word, hint, topic and other answers.
    entries  TEXT NOT NULL
);

CREATE TABLE pupils (
    class_id     BIGINT NOT NULL REFERENCES classes ON DELETE CASCADE,
    -- The name with its case folded.
    pupil        TEXT NOT NULL,
    name         TEXT NOT NULL,
    score        BIGINT NOT NULL,
    points       BIGINT NOT NULL,
    -- Kept here so that no write has to count them.
    result_count BIGINT NOT NULL,
    PRIMARY KEY (class_id, pupil)
);

CREATE TABLE results (
    class_id      BIGINT NOT NULL,
    id            BIGINT NOT NULL,
    played_at     BIGINT NOT NULL,
    kind          TEXT NOT NULL,
    game          TEXT NOT NULL,
    topic         TEXT NOT NULL,
    -- In lower case, since the engines do not agree on what that is.
    folded_topic  TEXT NOT NULL,
    word          TEXT NOT NULL,
    pupil         TEXT NOT NULL,
    outcome       TEXT NOT NULL,
    misses        BIGINT NOT NULL,
    seconds       BIGINT NOT NULL,
    has_guessed   BIGINT NOT NULL,
    -- One a line.
    wrong_answers TEXT NOT NULL,
    PRIMARY KEY (id, class_id),
    FOREIGN KEY (class_id, pupil) REFERENCES pupils ON DELETE CASCADE
);

-- Each index begins with a different column, or PostgreSQL picks the wrong one until it has statistics.
CREATE INDEX results_by_time ON results (class_id, played_at, id);
CREATE INDEX results_by_pupil ON results (pupil, class_id, kind, played_at);
