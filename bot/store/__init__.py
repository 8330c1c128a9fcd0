"""The databases and the core's SQL, written in the form that SQLite and PostgreSQL both accept."""
