-- The instance that last claimed the class. No other may write anything but results to it.
ALTER TABLE classes ADD COLUMN holder BIGINT NOT NULL DEFAULT 0;

-- How many classes its maker's address had already made that day.
ALTER TABLE classes ADD COLUMN made_before BIGINT NOT NULL DEFAULT 0;
