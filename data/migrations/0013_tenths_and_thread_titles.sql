-- A day's score is kept as it is shown, so that a season's total is the sum of what was shown.
UPDATE daily_attempts SET percent = ROUND(CAST(percent AS NUMERIC), 1) WHERE percent IS NOT NULL;

-- Members who were forgotten earlier are still named in the titles of their tables' threads.
INSERT INTO jobs (kind, subject, part, due_at, version)
SELECT DISTINCT 'thread title', table_id, 0, 0, 0 FROM seats WHERE user_id < 0;
