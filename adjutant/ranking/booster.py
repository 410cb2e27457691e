"""Scoring with a LightGBM model through the library's C interface.

Its Python package imports scikit-learn and most of SciPy, which are needed only to train. That would add 0.37 s and
50 MB to every start. ONNX Runtime's trees would need a converter, and add in single precision.
"""

import ctypes
import re
import weakref
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np

_NAMES = re.compile(r"^feature_names=(.*)$", re.MULTILINE)
# From c_api.h.
_FLOAT32, _ROW_MAJOR, _NORMAL, _FIRST_TREE, _ALL_TREES = 0, 1, 0, 0, -1


class Booster:
    """Made from a model's text, as `lightgbm.Booster.model_to_string` gives it. Safe to share between threads."""

    def __init__(self, text: str) -> None:
        # LightGBM ends the process on a model that is cut short, so that is caught here.
        if "end of parameters" not in text or not (names := _NAMES.search(text)):
            raise ValueError("it is cut short")
        self.text, self.names = text, names[1].split()
        self._handle, trees = ctypes.c_void_p(), ctypes.c_int()
        _call("LGBM_BoosterLoadModelFromString", text.encode(), ctypes.byref(trees), ctypes.byref(self._handle))
        weakref.finalize(self, _call, "LGBM_BoosterFree", self._handle).atexit = False

    def predict(self, table: np.ndarray) -> list[float]:
        """A score for each row of features, which stand in the order of `names`."""
        table = np.ascontiguousarray(table, np.float32).reshape(-1, len(self.names))
        scores = (ctypes.c_double * len(table))()
        matrix = table.ctypes.data_as(ctypes.c_void_p), _FLOAT32, *table.shape, _ROW_MAJOR
        how = _NORMAL, _FIRST_TREE, _ALL_TREES, b"num_threads=1"
        _call("LGBM_BoosterPredictForMat", self._handle, *matrix, *how, ctypes.byref(ctypes.c_int64()), scores)
        return list(scores)


@cache
def _library() -> ctypes.CDLL:
    (path,) = Path(str(distribution("lightgbm").locate_file("lightgbm/lib"))).glob("lib_lightgbm.*")
    library = ctypes.CDLL(str(path))
    library.LGBM_GetLastError.restype = ctypes.c_char_p
    return library


def _call(function: str, *arguments: object) -> None:
    if getattr(_library(), function)(*arguments):
        raise ValueError(_library().LGBM_GetLastError().decode(errors="replace"))
