"""Reporting."""

from copurify.lab.inputs import Inputs


class Reporting(Inputs):
    pass
