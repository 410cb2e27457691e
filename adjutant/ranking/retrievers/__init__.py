"""Ways of finding articles for a question. Each has the interface of `base.Retriever`."""
