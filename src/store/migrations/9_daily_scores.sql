-- How many saved players finished each day's word with each score: the misses of a win, or 8 for a loss.
CREATE TABLE daily_scores (
    day     BIGINT NOT NULL,
    score   BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (day, score)
);
