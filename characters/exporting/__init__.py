"""From rows to the fields of a file."""
