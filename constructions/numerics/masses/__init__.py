"""Each arm's chance of being best, to relative accuracy in any tail."""
