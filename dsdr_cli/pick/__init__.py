"""From a request to picks: eligibility, the problem for a solver, order and evidence."""
