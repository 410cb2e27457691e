import sys

from tests.support import ROOT

# Last, so that `actions` is still the regulations project's.
sys.path.append(str(ROOT / "examples" / "railway"))
