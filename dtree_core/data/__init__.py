"""From bytes to a typed table, and the catalogue of samples."""
