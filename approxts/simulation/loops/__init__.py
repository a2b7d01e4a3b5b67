"""Playing runs: the compiled loop, the plain one, and how runs are shared among workers."""
