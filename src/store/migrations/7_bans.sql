-- The names that a class's teacher keeps out. They need not be its pupils.
CREATE TABLE bans (
    class_id BIGINT PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
    -- JSON: for each name, an array of its spelling and its folded form.
    names    TEXT NOT NULL
);
