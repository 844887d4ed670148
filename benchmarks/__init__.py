"""Measures the real bot against its targets. docs/performance.md has the method and the figures."""
