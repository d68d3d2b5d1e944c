"""The character file. Nothing here needs a database."""
