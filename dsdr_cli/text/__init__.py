"""Documents to sentences, terms and matrices."""
