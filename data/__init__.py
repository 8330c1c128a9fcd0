"""Files that ship with the program and are never written: migrations and rule texts."""
