"""Tables as people save them: CSV and xlsx in, and CSV out."""
