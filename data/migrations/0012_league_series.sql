-- The id of the first night of a series, for each of its later nights.
ALTER TABLE leagues ADD COLUMN series_id BIGINT;
CREATE INDEX leagues_by_series ON leagues (series_id, id);
