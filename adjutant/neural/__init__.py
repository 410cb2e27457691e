"""The pretrained neural models, run on the CPU without torch."""
