"""Many cells of text in one block of memory, as Arrow holds them.

A table may have ten million cells. As Python strings they would take several times the memory,
and every pass over them would hold up the server's other threads. `Texts` and `TextRows` are
ordinary sequences, which make strings only of the cells that are asked for.

Arrays go in and out through buffers, since Arrow's usual conversions import pandas.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, overload

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dtree_core.arrays import Floats, Ints, Mask
from dtree_core.caching import cached_property

TextRow = Sequence[str]

AT_A_TIME = 2_000  # cells that iterating turns into strings: a search often ends at the first


@dataclass(frozen=True, eq=False)
class Texts(Sequence[str]):
    array: Any  # a `pyarrow.StringArray`

    @classmethod
    def of(cls, cells: Sequence[str]) -> "Texts":
        if isinstance(cells, Texts):
            return cells
        encoded = [cell.encode(errors="replace") for cell in cells]
        return cls.from_utf8(b"".join(encoded), np.fromiter(map(len, encoded), np.int64))

    @classmethod
    def from_utf8(cls, joined: bytes, sizes: Ints) -> "Texts":
        offsets = pa.py_buffer(np.append(0, sizes).cumsum(dtype=np.int32))
        return cls(pa.StringArray.from_buffers(len(sizes), offsets, pa.py_buffer(joined)))

    def __len__(self) -> int:
        return len(self.array)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> "Texts": ...
    def __getitem__(self, index: int | slice) -> "str | Texts":
        if not isinstance(index, slice):
            return str(self.array[index].as_py())
        start, stop, step = index.indices(len(self))
        if step == 1:
            return Texts(self.array.slice(start, max(0, stop - start)))
        return self.take(np.arange(start, stop, step))

    def __iter__(self) -> Iterator[str]:
        starts = range(0, len(self), AT_A_TIME)
        return chain.from_iterable(self.array.slice(at, AT_A_TIME).to_pylist() for at in starts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    @cached_property
    def _offsets(self) -> NDArray[np.int32]:
        offsets = np.frombuffer(self.array.buffers()[1] or bytes(4), np.int32)
        return offsets[self.array.offset :][: len(self) + 1]

    @property
    def sizes(self) -> Ints:
        """Each cell's length in bytes."""
        return np.diff(self._offsets).astype(np.int64)

    @property
    def utf8(self) -> bytes:
        """The cells run together."""
        return self._bytes.tobytes()

    @property
    def _bytes(self) -> NDArray[np.uint8]:
        everything = np.frombuffer(self.array.buffers()[2] or b"", np.uint8)
        return everything[self._offsets[0] : self._offsets[-1]] if len(self) else everything[:0]

    @property
    def are_visible_ascii(self) -> bool:
        """Whether the cells have no space, no control character and nothing beyond ASCII."""
        return not len(self._bytes) or ord("!") <= self._bytes.min() <= self._bytes.max() <= ord(
            "~"
        )

    def at_most(self, character: str) -> int:
        """Return how often `character` occurs in the cells. Beyond ASCII it may be less often."""
        return int(np.count_nonzero(self._bytes == character.encode(errors="replace")[0]))

    def take(self, indexes: Ints) -> "Texts":
        buffer = pa.py_buffer(np.ascontiguousarray(indexes, np.int32))
        return Texts(
            self.array.take(pa.Array.from_buffers(pa.int32(), len(indexes), [None, buffer]))
        )

    def stripped(self, characters: str) -> "Texts":
        return Texts(pc.utf8_trim(self.array, characters))

    def left_stripped(self, characters: str) -> "Texts":
        return Texts(pc.utf8_ltrim(self.array, characters))

    def split(self, separator: str) -> "TextRows":
        lists = pc.split_pattern(self.array, separator)
        offsets = np.from_dlpack(lists.offsets).astype(np.int64)
        return TextRows(Texts(lists.values), offsets[:-1], np.diff(offsets))

    def distinct(self) -> "tuple[Texts, Ints]":
        """Return the different cells in order of first appearance, and each cell's index there."""
        encoded = self.array.dictionary_encode()
        return Texts(encoded.dictionary), _to_numpy(encoded.indices, np.int32).astype(np.int64)

    def are_in(self, words: Collection[str]) -> Mask:
        """Return whether each cell is one of `words`."""
        found = np.zeros(len(self), np.bool_)
        longest = max((len(word.encode(errors="replace")) for word in words), default=-1)
        short = np.flatnonzero(self.sizes <= longest)
        if len(short):
            are_in = pc.is_in(self.take(short).array, value_set=Texts.of(list(words)).array)
            found[short] = _to_numpy(are_in.cast(pa.uint8()), np.uint8)
        return found

    def all_match(self, pattern: str) -> bool:
        """Whether every cell is, as a whole, what this regular expression of RE2's describes."""
        return bool(pc.all(pc.match_substring_regex(self.array, f"^({pattern})$")).as_py())

    def floats(self) -> Floats:
        """Return `float` of each cell, or raise `ValueError`."""
        return np.array(_to_numpy(self.array.cast(pa.float64()), np.float64), np.float64)


def _to_numpy(array: Any, kind: type) -> Any:
    return np.from_dlpack(array) if len(array) else np.zeros(0, kind)


@dataclass(frozen=True, eq=False)
class TextRows(Sequence[TextRow]):
    """Row `i` is the `lengths[i]` cells from `starts[i]` on. Rows may differ in length."""

    cells: Texts
    starts: Ints
    lengths: Ints

    @classmethod
    def of(cls, rows: Sequence[TextRow]) -> "TextRows":
        if isinstance(rows, TextRows):
            return rows
        lengths = np.fromiter(map(len, rows), np.int64, len(rows))
        return cls(Texts.of(list(chain.from_iterable(rows))), lengths.cumsum() - lengths, lengths)

    @classmethod
    def joined(cls, parts: "Sequence[TextRows]") -> "TextRows":
        if len(filled := [part for part in parts if len(part)]) < 2:
            return filled[0] if filled else cls.of([])
        before = np.cumsum([0, *(len(part.cells) for part in filled[:-1])])
        return cls(
            cells=Texts(pa.concat_arrays([part.cells.array for part in filled])),
            starts=np.concatenate(
                [part.starts + n for part, n in zip(filled, before, strict=True)]
            ),
            lengths=np.concatenate([part.lengths for part in filled]),
        )

    def __len__(self) -> int:
        return len(self.starts)

    @overload
    def __getitem__(self, index: int) -> TextRow: ...
    @overload
    def __getitem__(self, index: slice | Ints | Mask) -> "TextRows": ...
    def __getitem__(self, index: int | slice | Ints | Mask) -> "TextRow | TextRows":
        if isinstance(index, slice | np.ndarray):
            return TextRows(self.cells, self.starts[index], self.lengths[index])
        return tuple(self.cells.array.slice(self.starts[index], self.lengths[index]).to_pylist())

    def __iter__(self) -> Iterator[TextRow]:
        cells = self.cells.array
        for start, length in zip(self.starts.tolist(), self.lengths.tolist(), strict=True):
            yield tuple(cells.slice(start, length).to_pylist())

    def column(self, index: int) -> Texts:
        """Return each row's cell at this index. A row that is too short gives an empty one."""
        has_it = self.lengths > index
        cells = self.cells.take(self.starts[has_it] + index)
        if has_it.all():
            return cells
        sizes = np.zeros(len(self), np.int64)
        sizes[has_it] = cells.sizes
        return Texts.from_utf8(cells.utf8, sizes)
