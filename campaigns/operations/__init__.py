"""Every write to a campaign. A `Refusal` changes nothing."""
