import os

from adjutant.errors import AdjutantError


def warm_up():
    if cause := os.environ.get("ECHO_WARM_UP_FAULT"):
        raise AdjutantError(cause)


QUERIES = {"starters": lambda: {"title": "回聲", "greeting": "你好", "questions": ["answer 婚假十四日"]}}
