"""Telling the clerk why something was not saved."""

from pathlib import Path

from adjutant.datafiles import read_yaml

WORDING = read_yaml(Path(__file__).with_name("wording.yml"))


class Refusal(Exception):
    """`reason` is a key under `refused` in wording.yml, whose sentence is the exception's text."""

    def __init__(self, reason: str, **values: object) -> None:
        super().__init__(WORDING["refused"][reason].format(**values))
        self.reason = reason
