"""Chinese text: one normalisation, numerals and search terms."""
