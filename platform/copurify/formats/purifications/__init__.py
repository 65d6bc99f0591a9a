"""Formats of purifications: which preys came with which bait."""
