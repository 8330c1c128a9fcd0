"""The demo's wiring: the unchanged bot on the sandbox, and members who follow a script."""
