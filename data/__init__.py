"""Files that ship with the program and are never written: migrations, rule texts and lessons."""
