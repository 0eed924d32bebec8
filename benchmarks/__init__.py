"""Measurements, each beside its peer where it has one. `make bench` runs them."""
