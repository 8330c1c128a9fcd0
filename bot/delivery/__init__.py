"""Everything that goes out to Discord: answers, panels and announcements, and their pacing."""
