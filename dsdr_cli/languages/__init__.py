"""Scripts, languages, and what differs between them."""
