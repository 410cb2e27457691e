"""Why an export was not used."""

from typing import Literal

from adjutant.errors import AdjutantError

Fault = Literal[
    "unreachable", "certificate", "refused", "not_export", "damaged", "too_large", "memory", "older", "shrunk", "none"
]


class ExportFault(AdjutantError):
    """Nothing has changed. The console has a sentence for each `kind`."""

    def __init__(self, kind: Fault, message: str) -> None:
        super().__init__(message)
        self.kind = kind
