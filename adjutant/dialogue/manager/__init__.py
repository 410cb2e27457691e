"""A learned dialogue manager: a register of what is known, and classifiers that choose the next act from it."""
