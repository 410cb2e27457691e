"""The corrections tab: making, editing, undoing and exporting them."""
