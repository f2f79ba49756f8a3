"""A Corpus to numbers: terms, weights and phrases."""
