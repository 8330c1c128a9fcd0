"""Exporting and forgetting a member's data, and deleting a server's."""
