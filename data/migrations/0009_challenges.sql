-- Challenges. Their ids come from the same counter as those of tables, since both leave a result.

-- `state` is the truth about a challenge. The other columns repeat what is searched for.
-- Whoever changes a challenge or its plays locks this row first.
CREATE TABLE challenges (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    is_open BOOLEAN NOT NULL,
    is_for_anybody BOOLEAN NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX challenges_by_server ON challenges (guild_id, is_for_anybody, id);

-- Those who are in a challenge or named in it. A forgotten member has a negative id and no name.
CREATE TABLE challenge_members (
    challenge_id BIGINT NOT NULL REFERENCES challenges (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (challenge_id, user_id)
);
CREATE INDEX challenge_members_by_member ON challenge_members (user_id, challenge_id);

-- These three are like those of the daily deal.
CREATE TABLE challenge_deals (
    challenge_id BIGINT NOT NULL REFERENCES challenges (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (challenge_id, number)
);

CREATE TABLE challenge_replies (
    challenge_id BIGINT NOT NULL REFERENCES challenges (id) ON DELETE CASCADE,
    known TEXT NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (challenge_id, known)
);

CREATE TABLE challenge_plays (
    challenge_id BIGINT NOT NULL REFERENCES challenges (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    margin DOUBLE PRECISION,
    PRIMARY KEY (challenge_id, user_id, number)
);
