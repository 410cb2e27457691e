"""How many threads to run on. A container sees all of its host's cores, and joblib knows its quota of them."""

import os

from joblib import cpu_count

THREADS: int = min(4, cpu_count())
_POOLS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS")


def limit_libraries() -> None:
    """Hold NumPy, LightGBM and TensorFlow to THREADS too, here and in child processes, unless they have been told."""
    from threadpoolctl import threadpool_limits

    if os.environ.keys().isdisjoint(_POOLS):
        os.environ.update(dict.fromkeys(_POOLS, str(THREADS)))
        threadpool_limits(THREADS)  # those that are loaded already
