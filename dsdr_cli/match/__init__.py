"""How alike two texts are: copies, sameness, alignment and relevance to a query."""
