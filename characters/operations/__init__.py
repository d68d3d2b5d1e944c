"""Every write to a character. Pages, the demo and tests all come through here; a `Refusal` changes nothing."""
