"""The project's own benchmarks, stress tests and lint driver."""
