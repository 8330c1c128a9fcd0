"""The bot's art, drawn with Pillow: card faces, and the pictures that go with some posts."""
