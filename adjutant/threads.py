"""How many threads to run on. A container sees all of its host's cores, and is held to its quota of them."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_POOLS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS")
# The files that give the quota and then its period, in each version of Linux's control groups.
_QUOTAS = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


def _limits() -> Iterator[int]:
    """joblib's `cpu_count` reads the same, but every command would wait a tenth of a second for its import."""
    yield len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in _QUOTAS:
        # No quota is written as `max`, or as -1.
        with suppress(OSError, ValueError):
            quota, period = (int(word) for name in names for word in Path("/sys/fs/cgroup", name).read_text().split())
            if quota > 0:
                yield math.ceil(quota / period)


THREADS = min(4, *_limits())


def limit_libraries() -> None:
    """Hold NumPy, LightGBM and TensorFlow to THREADS too, here and in child processes, unless they have been told."""
    from threadpoolctl import threadpool_limits

    if os.environ.keys().isdisjoint(_POOLS):
        os.environ.update(dict.fromkeys(_POOLS, str(THREADS)))
        threadpool_limits(THREADS)  # those that are loaded already
