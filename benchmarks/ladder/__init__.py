"""The parts of `benchmarks.ratings`."""
