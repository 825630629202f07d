"""Where a lesson's table comes from: a file's bytes, and how to read them."""

from dataclasses import dataclass, field
from functools import cached_property

from dtree_core.data.catalogue import Sample, relabelled, samples
from dtree_core.data.options import GUESS_EVERYTHING, ReadOptions
from dtree_core.data.reading import Reading, read_table
from dtree_core.data.table import Table
from dtree_core.locale import Message


@dataclass(frozen=True)
class Source:
    name: str  # the file's, or the sample's id
    raw: bytes = field(repr=False)
    options: ReadOptions = GUESS_EVERYTHING
    is_sample: bool = False
    in_english: bool = False  # a Chinese sample, under its English labels

    @classmethod
    def of_sample(cls, sample: Sample) -> "Source":
        return cls(sample.id, sample.raw, sample.options, is_sample=True)

    @property
    def sample(self) -> Sample | None:
        return samples()[self.name] if self.is_sample else None

    @property
    def title(self) -> Message:
        return self.sample.title if self.sample else Message("labels.verbatim", text=self.name)

    @cached_property
    def reading(self) -> Reading:
        return read_table(self.raw, self.options)

    @cached_property
    def table(self) -> Table:
        if self.sample and self.in_english:
            return relabelled(self.reading.table, self.sample.english)
        return self.reading.table
