import os
from pathlib import Path

from adjutant.errors import AdjutantError


def warm_up():
    if (fault := Path(os.environ["ADJUTANT_HOME"], "warm-up-fault")).exists():
        raise AdjutantError(fault.read_text())


QUERIES = {"starters": lambda: {"title": "回聲", "greeting": "你好", "questions": ["answer 婚假十四日"]}}
