"""Which rows are kept back from training, to test the tree on."""

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Ints
from dtree_core.data.table import Table
from dtree_core.errors import SettingsError
from dtree_core.locale import Message


@dataclass(frozen=True)
class Holdout:
    """The rows with these `numbers` if there are any, and otherwise a random `share`."""

    share: float = 0.0
    seed: int = 42
    numbers: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.share < 1:
            raise SettingsError(Message("settings.holdout_share"))

    def rows(self, table: Table) -> Ints:
        """The held-out rows' places in the table, ascending."""
        if self.numbers:
            unknown = sorted(set(self.numbers) - set(table.row_numbers.tolist()))
            if unknown:
                raise SettingsError(Message("settings.no_such_row", row=str(unknown[0])))
            held = np.flatnonzero(np.isin(table.row_numbers, self.numbers))
        else:
            held = self._draw(len(table))
        if len(held) == len(table):
            raise SettingsError(Message("settings.no_training_rows"))
        return held

    def _draw(self, n_rows: int) -> Ints:
        n_held = int(np.ceil(self.share * n_rows))
        if n_held in (0, n_rows):
            return np.arange(n_held)
        from sklearn.model_selection import train_test_split  # slow to import

        _, held = train_test_split(np.arange(n_rows), test_size=n_held, random_state=self.seed)
        return np.sort(np.asarray(held, np.int64))
