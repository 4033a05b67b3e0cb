-- The player's latest tries at the daily word, as a JSON list. The older columns now sum up the days before those:
-- daily_started is the last such day, and daily_streak the wins in a row that end on it.
ALTER TABLE players ADD COLUMN daily_tries TEXT;

-- The style that the player last chose, if any.
ALTER TABLE players ADD COLUMN style TEXT;
