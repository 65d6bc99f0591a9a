"""Formats of alias tables: the names that a gene goes by."""
