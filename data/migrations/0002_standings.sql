-- Results, and the seasons and standings that are worked out from them.

-- One row a server. Whoever changes its results, seasons or standings locks this row first.
-- `revision` rises with every change to the past, which makes a recount under way start again.
CREATE TABLE ladders (
    guild_id BIGINT PRIMARY KEY REFERENCES servers (id) ON DELETE CASCADE,
    results BIGINT NOT NULL DEFAULT 0,
    revision BIGINT NOT NULL DEFAULT 0,
    editions BIGINT NOT NULL DEFAULT 0,
    stale_from INTEGER,
    digest_until DOUBLE PRECISION,
    channel_id BIGINT
);

-- Number 0 stands for all time. `edition` says which of its standings are the valid ones.
CREATE TABLE seasons (
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    edition BIGINT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (guild_id, number)
);

-- `number` is the order in which a server's games ended, and in which they are rated.
CREATE TABLE results (
    table_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    season INTEGER NOT NULL,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    scores TEXT NOT NULL,
    deals INTEGER NOT NULL,
    is_finished BOOLEAN NOT NULL,
    is_arranged BOOLEAN NOT NULL,
    is_void BOOLEAN NOT NULL
);
CREATE UNIQUE INDEX results_in_order ON results (guild_id, number);
CREATE INDEX results_by_time ON results (guild_id, ended_at);

-- A member who asked to be forgotten has a negative `user_id`, here and in the tables below.
CREATE TABLE entries (
    table_id BIGINT NOT NULL REFERENCES results (table_id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    seat INTEGER NOT NULL,
    side INTEGER NOT NULL,
    role TEXT NOT NULL,
    place INTEGER NOT NULL,
    has_won BOOLEAN NOT NULL,
    presence DOUBLE PRECISION NOT NULL,
    stats TEXT NOT NULL,
    PRIMARY KEY (table_id, user_id)
);
CREATE INDEX entries_by_member ON entries (user_id, guild_id, ended_at);

CREATE TABLE standings (
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    edition BIGINT NOT NULL,
    season INTEGER NOT NULL,
    board TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    partner_id BIGINT NOT NULL,
    points DOUBLE PRECISION NOT NULL,
    skill DOUBLE PRECISION NOT NULL,
    certainty DOUBLE PRECISION NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    counted DOUBLE PRECISION NOT NULL,
    played_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (guild_id, edition, season, board, user_id, partner_id)
);
CREATE INDEX standings_in_order
    ON standings (guild_id, edition, season, board, points DESC, user_id, partner_id, games)
    WHERE partner_id = 0 OR games > 1;

-- What each rated result did to the ratings, by seat.
CREATE TABLE rating_steps (
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    edition BIGINT NOT NULL,
    number BIGINT NOT NULL,
    season INTEGER NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (guild_id, edition, season, number)
);

CREATE TABLE titles (
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    season INTEGER NOT NULL,
    game TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    place INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, game, user_id)
);

-- Who holds the champion's role because the bot gave it to them.
CREATE TABLE champions (
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, role_id)
);

-- What each member was called when they last finished a game in a server.
CREATE TABLE names (
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);

CREATE TABLE hidden_members (
    user_id BIGINT PRIMARY KEY
);

CREATE TABLE bars (
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);

CREATE TABLE avoidances (
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    avoided_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, avoided_id)
);
