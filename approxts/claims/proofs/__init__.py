"""Building a paper's Coq proofs, and tying them to the Python that runs."""
