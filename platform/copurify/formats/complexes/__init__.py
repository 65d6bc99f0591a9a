"""Formats of complex sets, known or predicted."""
