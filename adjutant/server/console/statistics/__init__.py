"""The statistics tab: the charts, and the export of conversations."""
