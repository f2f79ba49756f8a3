"""Many independent jobs: worker processes, Dask, and batches of summaries as JSON Lines."""
