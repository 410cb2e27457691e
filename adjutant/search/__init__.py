"""First-stage retrieval with BM25."""
