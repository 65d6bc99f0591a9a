"""Formats of networks: pairs of proteins, with or without a weight."""
