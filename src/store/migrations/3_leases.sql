-- Which instance serves each open room.
CREATE TABLE leases (
    -- 'class ID', or 'room CODE' for a friends' room.
    room     TEXT PRIMARY KEY,
    -- A friends' room's host key.
    key_hash BYTEA,
    -- The instance, by a number that it draws each time that it starts.
    holder   BIGINT NOT NULL,
    address  TEXT,
    -- By the database's clock.
    expires  BIGINT NOT NULL
);

CREATE INDEX leases_by_key ON leases (key_hash);
CREATE INDEX leases_by_holder ON leases (holder);
