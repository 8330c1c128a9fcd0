-- Finding a member's rows by index, for exporting and forgetting.

-- The members whose id has been in a table's `state` or its news, with a seat or without.
-- `bot/store/mentions.py` fills this and `audit_mentions`, also for the rows stored before them.
CREATE TABLE table_mentions (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (table_id, user_id)
);
CREATE INDEX table_mentions_by_member ON table_mentions (user_id);

-- The ids in an audit entry's `detail`.
CREATE TABLE audit_mentions (
    number BIGINT NOT NULL REFERENCES audit (number) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (number, user_id)
);
CREATE INDEX audit_mentions_by_member ON audit_mentions (user_id);

CREATE INDEX audit_by_member ON audit (member_id);
CREATE INDEX avoidances_by_member ON avoidances (user_id);
CREATE INDEX avoidances_by_avoided ON avoidances (avoided_id);
CREATE INDEX bars_by_member ON bars (user_id);
CREATE INDEX champions_by_member ON champions (user_id);
CREATE INDEX names_by_member ON names (user_id);
CREATE INDEX titles_by_member ON titles (user_id, guild_id);
CREATE INDEX standings_by_member ON standings (user_id, guild_id);
CREATE INDEX standings_by_partner ON standings (partner_id, guild_id) WHERE partner_id <> 0;
CREATE INDEX jobs_by_subject ON jobs (subject);
CREATE INDEX jobs_by_part ON jobs (part);
CREATE INDEX panels_by_subject ON panels (subject);
CREATE INDEX panels_by_part ON panels (part);

-- A member has one job for the end of their latest holiday. `part` held each holiday's start.
DELETE FROM jobs WHERE kind = 'holiday end' AND part < (
    SELECT MAX(part) FROM jobs AS other WHERE other.kind = jobs.kind AND other.subject = jobs.subject
);
UPDATE jobs SET part = 0 WHERE kind = 'holiday end';
