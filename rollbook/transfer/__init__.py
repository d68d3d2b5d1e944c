"""Taking characters and campaigns from one installation to another."""
