"""A multilayer perceptron with one hidden layer: trained by scikit-learn, run in NumPy."""

import math
import warnings

import numpy as np

from adjutant.dialogue.manager.classifiers.base import Arrays, Samples
from adjutant.dialogue.manager.options import Options

_BATCH = 128
# Large steps find the valley, and small ones settle in it.
_LEARNING_RATES = (0.004, 0.0015, 0.0003)
_NEVER = -30.0


class Perceptron:
    """The default classifier: scores each act with a small neural network."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays

    @staticmethod
    def fit(samples: Samples, options: Options) -> Arrays:
        # Imported here, since it takes a second that prediction need not wait.
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPClassifier
        from threadpoolctl import threadpool_limits

        inputs, batch = samples.one_hot(), min(_BATCH, len(samples.labels))
        # Counting updates lets one setting serve ten stories and ten thousand.
        epochs = math.ceil(options.updates / len(_LEARNING_RATES) / math.ceil(len(inputs) / batch))
        network = MLPClassifier(
            (options.hidden_units,),
            alpha=options.weight_decay * batch / _BATCH,
            batch_size=batch,
            max_iter=epochs,
            n_iter_no_change=epochs,
            random_state=options.random_seed,
            warm_start=True,
        )
        # On matrices this small, threads cost more than they save.
        with warnings.catch_warnings(), threadpool_limits(1):
            warnings.simplefilter("ignore", ConvergenceWarning)
            for rate in _LEARNING_RATES:
                network.set_params(learning_rate_init=rate).fit(inputs, samples.labels)

        output = np.zeros((options.hidden_units, samples.classes), np.float32)
        bias = np.full(samples.classes, _NEVER, np.float32)
        bias[network.classes_] = 0
        # For two classes there is one output, the second's log odds.
        scored = network.classes_[-network.n_outputs_ :]
        output[:, scored], bias[scored] = network.coefs_[1], network.intercepts_[1]
        # A symbol that no example holds still has its random first weights.
        hidden = network.coefs_[0] * inputs.any(axis=0)[:, None]
        return {"hidden": hidden, "hidden_bias": network.intercepts_[0], "output": output, "bias": bias}

    def scores(self, string: np.ndarray) -> np.ndarray:
        hidden = np.maximum(self.arrays["hidden"][string].sum(axis=0) + self.arrays["hidden_bias"], 0)
        return hidden @ self.arrays["output"] + self.arrays["bias"]
