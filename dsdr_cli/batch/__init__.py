"""Many independent summaries, as JSON Lines."""
