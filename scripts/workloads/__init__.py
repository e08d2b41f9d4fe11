"""Seeded inputs for each tool: the samples in data/, and the benchmark's cases."""
