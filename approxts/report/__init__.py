"""The static site: the notes beside the evidence of one run."""
