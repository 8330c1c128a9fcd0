"""All the SQL. It is written once, in the form that SQLite and PostgreSQL both accept."""
