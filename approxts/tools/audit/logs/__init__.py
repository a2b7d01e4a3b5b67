"""Auditing a log of pulls, with no live sampler. The method is in docs/logs.md."""
