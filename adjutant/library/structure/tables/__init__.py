"""Tables of any format, from a grid of cells to lines that each read alone."""
