"""Documents to a Corpus: blocks, sentences, their roles and their fields."""
