"""Tuning the reranker and the encoder. README.md in this folder has the steps."""
