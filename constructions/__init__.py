"""The mathematics: divergences, posteriors, the mappings f, approximations and bounds.

The public names are exported by `approxts`. Nothing is imported here, so that the calculators
start quickly.
"""
