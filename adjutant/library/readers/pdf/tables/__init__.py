"""Tables, with rules or without, on one page or several."""
