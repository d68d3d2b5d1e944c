"""Playing a fight many times over, to learn how it is likely to go."""
