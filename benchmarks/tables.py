"""The tables that the benchmarks make for themselves, from a seed."""

import io

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification, make_regression

COLUMNS = 20


def noisy(rows: int) -> pd.DataFrame:
    """Two classes on 10 informative columns and 10 of noise. A tenth of the labels are random."""
    x, y = make_classification(
        rows, COLUMNS, n_informative=10, n_redundant=0, flip_y=0.1, random_state=0
    )
    return _frame(x, np.array(["no", "yes"])[y])


def regression(rows: int) -> pd.DataFrame:
    return _frame(*make_regression(rows, COLUMNS, noise=20, random_state=0))


def alternating(rows: int) -> pd.DataFrame:
    """Every split peels off one row, so the tree is as deep as the table is long."""
    return pd.DataFrame({"x0": np.arange(rows) / 7, "y": np.resize(["no", "yes"], rows)})


def with_names(rows: int) -> pd.DataFrame:
    """Each name comes twice, or the reader would set the column aside as an identifier."""
    return noisy(rows).assign(x0=[f"person {place // 2}" for place in range(rows)])


def half_missing(rows: int) -> pd.DataFrame:
    frame = noisy(rows)
    gaps = np.random.default_rng(0).random(frame.shape) < 0.5
    gaps[:, -1] = False
    return frame.mask(gaps)


def csv(frame: pd.DataFrame) -> bytes:
    file = io.BytesIO()
    frame.to_csv(file, index=False, float_format="%.7g")
    return file.getvalue()


def _frame(x: np.ndarray, y: np.ndarray) -> pd.DataFrame:
    """Rounded to 32 bits, as scikit-learn would, so that both sides see the same numbers."""
    return pd.DataFrame(x.astype(np.float32).astype(float)).add_prefix("x").assign(y=y)
