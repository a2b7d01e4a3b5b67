"""Compiled code: the compiler's options, the random stream, and a model for each posterior."""
