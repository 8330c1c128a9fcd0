"""A server's setup, what its moderators can do, reports, and the audit log."""
