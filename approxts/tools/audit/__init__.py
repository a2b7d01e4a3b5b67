"""Running a user's sampler beside the exact posterior. The method is in docs/audit.md."""
