"""The way in: the card that `/help` shows, and that greets a new server."""
