"""ROUGE, the accuracy of comparisons, and tests of significance."""
