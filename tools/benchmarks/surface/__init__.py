"""Times all that users call. Run it as `python -m tools.benchmarks.surface`."""
