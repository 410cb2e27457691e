"""Why something about an account is refused: in English for the operator, and from wording.yml for the clerk."""

from pathlib import Path

from adjutant.datafiles import read_yaml
from adjutant.errors import AdjutantError

WORDING = read_yaml(Path(__file__).with_name("wording.yml"))


class AccountError(AdjutantError):
    """`reason` is a key under `refusals` in wording.yml, whose blanks `details` fill."""

    def __init__(self, status: int, reason: str, english: str, **details: object) -> None:
        super().__init__(english)
        self.status = status
        self.reason = reason
        self.message: str = WORDING["refusals"][reason].format(**details)
