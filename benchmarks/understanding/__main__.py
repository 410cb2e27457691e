"""Accuracy and speed of the CRF and the SVM, and Rasa's DIET on the same split.

python -m benchmarks.understanding [split] [questions] [uner] [speed] [diet]
"""

import argparse
import os
import tempfile

from benchmarks.understanding.accuracy import run_questions, run_split, run_uner
from benchmarks.understanding.diet import run_diet
from benchmarks.understanding.speed import run_speed


def main() -> None:
    parts = {"split": run_split, "questions": run_questions, "uner": run_uner, "speed": run_speed, "diet": run_diet}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    chosen = parser.parse_args().parts
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ADJUTANT_HOME=home, RASA_TELEMETRY_ENABLED="false", RASA_MAX_CACHE_SIZE="0")
        for part in chosen:
            parts[part]()


if __name__ == "__main__":
    main()
