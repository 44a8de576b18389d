"""Fits the network, on simulated people and on any real ones."""

import warnings
from collections.abc import Mapping

import numpy as np

from ...base.joints import TWINS
from ...base.postures import POSTURES
from ...clips.suggest.dependency import scikit_learn
from .features import features_of
from .model import PostureModel
from .simulated import Examples, simulated_examples

SIMULATED_PEOPLE = 800
_TRAINING_PEOPLE = 0
"""Begins the seed. Evaluation's begins otherwise, so that it meets none of these people."""
_HIDDEN, _DECIMALS = (48, 24), 4
_PASSES_AND_RATES = ((20, 0.004), (8, 0.0004))
_REAL_IN_SIMULATED, _REAL_SHAKEN_M = 0.5, 0.006
_MIRRORED = np.array(
    [
        POSTURES.index(name.replace("left", "right") if "left" in name else name.replace("right", "left"))
        for name in POSTURES
    ]
)


def _multiplied(real: Examples, count: int, chance: np.random.Generator) -> Examples:
    """`count` frames drawn from `real` and shaken a little, half of them as in a mirror."""
    drawn = chance.integers(len(real.bodies), size=count)
    bodies, postures = real.bodies[drawn], real.postures[drawn]
    bodies[::2], postures[::2] = bodies[::2][:, list(TWINS)] * (-1.0, 1.0, 1.0), _MIRRORED[postures[::2]]
    return Examples(bodies + chance.normal(0.0, _REAL_SHAKEN_M, bodies.shape), postures)


def train(real: Mapping[str, Examples] | None = None, seed: int = 0, simulated: int = SIMULATED_PEOPLE) -> PostureModel:
    """Real people, by name, count alike however long each was recorded, and together make up a third."""
    sklearn, real, chance = scikit_learn("Training"), real or {}, np.random.default_rng(seed)
    parts = [simulated_examples(simulated, (_TRAINING_PEOPLE, seed))]
    each = round(_REAL_IN_SIMULATED * len(parts[0].bodies) / max(len(real), 1))
    parts += [_multiplied(examples, each, chance) for examples in real.values()]
    features = np.concatenate([features_of(part.bodies) for part in parts])
    usable = np.isfinite(features).all(axis=1)
    features, postures = features[usable], np.concatenate([part.postures for part in parts])[usable]
    mean, spread = features.mean(axis=0), features.std(axis=0)

    network = sklearn.neural_network.MLPClassifier(_HIDDEN, alpha=0.003, batch_size=256, random_state=seed)
    for passes, rate in _PASSES_AND_RATES:
        network.set_params(max_iter=passes, learning_rate_init=rate, n_iter_no_change=2 * passes, warm_start=True)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", sklearn.exceptions.ConvergenceWarning)  # The passes are fixed on purpose.
            network.fit(((features - mean) / spread).astype(np.float32), postures)
    if network.n_iter_ < passes:  # scikit-learn swallows Ctrl+C, and would hand over half a network.
        raise KeyboardInterrupt

    weights, biases = ([np.array(part, float) for part in parts] for parts in (network.coefs_, network.intercepts_))
    weights[0] /= spread[:, None]
    biases[0] -= mean @ weights[0]
    return PostureModel([np.vstack(pair).round(_DECIMALS) for pair in zip(weights, biases, strict=True)], list(real))
