"""How many of the shipped gists would pass the checks on a model's reply, which shows what those checks cost.

python -m benchmarks.gists $OUTSIDE_DATA/regulations/defence.json
"""

import json
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from adjutant.gists.checks import Unusable, checked
from adjutant.gists.prompt import Prompt
from adjutant.library.readers import read
from adjutant.search.gists import Gists
from adjutant.settings import Settings


def main(export: Path) -> None:
    shipped, examples = Gists.load(Settings.load().data / "gists"), Prompt.load().example_gists
    articles = [(contents.document.name, article) for contents in read(export) for article in contents.articles]
    found = ((name, article, shipped.of(name, article)) for name, article in articles)
    # A reply needs two questions, and many of the shipped gists were written with one.
    gists = [(name, article, gist) for name, article, gist in found if gist and len(gist.questions) > 1]
    refused: Counter[str] = Counter()
    for name, article, gist in gists:
        try:
            checked(json.dumps(asdict(gist)), name, article, examples)
        except Unusable as error:
            refused[error.fault] += 1
    print(f"{len(gists) - refused.total()} of {len(gists)} gists pass; refused: {dict(refused)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
