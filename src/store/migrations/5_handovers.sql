-- What a server that stopped has left for the next one. A row is deleted when it is taken up, or has lapsed.
CREATE TABLE handovers (
    -- A room's name, as in `leases`, or 'visit HASH' for the visit whose key has that hash.
    name     TEXT PRIMARY KEY,
    -- A friends' room's host key.
    key_hash BYTEA,
    class_id BIGINT REFERENCES classes ON DELETE CASCADE,
    saved_at BIGINT NOT NULL,
    -- JSON: the room or the visit.
    state    TEXT NOT NULL
);

CREATE INDEX handovers_by_key ON handovers (key_hash);
CREATE INDEX handovers_by_class ON handovers (class_id);
