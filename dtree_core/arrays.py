"""The array types that cross module boundaries. Fixed dtypes keep the kernels to one compile."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
RowIds = NDArray[np.int32]
Mask = NDArray[np.bool_]
