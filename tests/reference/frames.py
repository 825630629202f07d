"""The samples as pandas reads them."""

import io

import pandas as pd

from dtree_core.data.catalogue import samples
from tests.reference.tables import sample_table


def sample_frame(sample_id):
    """X and y, with the sample's own features and target."""
    table = sample_table(sample_id)
    raw = io.BytesIO(samples()[sample_id].raw)
    frame = pd.read_csv(raw, na_values=["?", "", "NA"], keep_default_na=False)
    return frame[[column.name for column in table.features]], frame[table.target.name]
