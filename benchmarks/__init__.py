"""Speed, memory and error rates. Run one with `python -m benchmarks.<name>`, or all with make."""
