"""The nouns that all games share. Plain Python: nothing here knows Django or any one game."""
