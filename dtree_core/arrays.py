"""The array types that cross module boundaries. Fixed dtypes keep the kernels to one compile."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
RowIds = NDArray[np.int32]
Mask = NDArray[np.bool_]
Records = NDArray[Any]  # a structured array, whose fields are read by name
Amount = Any  # a number, or an array with a number for each candidate: a formula serves both
