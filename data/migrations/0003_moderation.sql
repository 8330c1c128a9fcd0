-- What moderators did, and what players told them.

-- `actor_id` and `member_id` are 0 for somebody who has since been forgotten.
CREATE TABLE audit (
    number BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    done_at DOUBLE PRECISION NOT NULL,
    act TEXT NOT NULL,
    actor_id BIGINT NOT NULL,
    member_id BIGINT,
    table_id BIGINT,
    count INTEGER,
    detail TEXT NOT NULL
);
CREATE INDEX audit_by_server ON audit (guild_id, number);
CREATE INDEX audit_by_actor ON audit (actor_id, done_at);
