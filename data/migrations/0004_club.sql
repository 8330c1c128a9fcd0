-- The daily deal, leagues, and the members who like to be told of a free seat.

CREATE TABLE daily_setups (
    guild_id BIGINT PRIMARY KEY REFERENCES servers (id) ON DELETE CASCADE,
    state TEXT NOT NULL
);

-- Whoever changes a day's attempts or plays locks this row first.
CREATE TABLE daily_days (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    season INTEGER NOT NULL,
    game TEXT NOT NULL,
    seats INTEGER NOT NULL,
    closes_at DOUBLE PRECISION NOT NULL,
    is_scored BOOLEAN NOT NULL
);
CREATE UNIQUE INDEX daily_days_in_order ON daily_days (guild_id, number);

-- `record` is a deal record without moves.
CREATE TABLE daily_deals (
    day_id BIGINT NOT NULL REFERENCES daily_days (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (day_id, number)
);

-- What a computer does, by all that its seat knows. The rows go once the day is scored.
CREATE TABLE daily_replies (
    day_id BIGINT NOT NULL REFERENCES daily_days (id) ON DELETE CASCADE,
    known TEXT NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (day_id, known)
);

-- User 0 is the expert. `percent` is set when the day is scored.
CREATE TABLE daily_attempts (
    day_id BIGINT NOT NULL REFERENCES daily_days (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    streak INTEGER NOT NULL,
    was_shared BOOLEAN NOT NULL,
    is_erased BOOLEAN NOT NULL,
    percent DOUBLE PRECISION,
    PRIMARY KEY (day_id, user_id)
);
CREATE INDEX daily_attempts_by_member ON daily_attempts (user_id, day_id);

-- `margin` stays NULL while the deal is live.
CREATE TABLE daily_plays (
    day_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    margin DOUBLE PRECISION,
    PRIMARY KEY (day_id, user_id, number),
    FOREIGN KEY (day_id, user_id) REFERENCES daily_attempts (day_id, user_id) ON DELETE CASCADE
);

-- `state` is the truth about a league. The other columns repeat what is searched for.
CREATE TABLE leagues (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    is_open BOOLEAN NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX leagues_by_server ON leagues (guild_id, is_open, id);

CREATE TABLE league_members (
    league_id BIGINT NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (league_id, user_id)
);
CREATE INDEX league_members_by_member ON league_members (user_id);

-- Announcements that have not gone out. Those of the daily deal have `league_id` 0.
CREATE TABLE club_outbox (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    league_id BIGINT NOT NULL,
    news TEXT NOT NULL
);
CREATE INDEX club_outbox_in_order ON club_outbox (guild_id, league_id, id);

-- `game` is NULL for any game.
CREATE TABLE reserves (
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    game TEXT,
    called_at DOUBLE PRECISION NOT NULL,
    called_to BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
CREATE INDEX reserves_by_member ON reserves (user_id);
