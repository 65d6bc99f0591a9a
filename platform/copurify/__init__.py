"""Protein complexes from AP-MS purifications."""
