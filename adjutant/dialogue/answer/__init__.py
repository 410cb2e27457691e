"""From a question to a reply: the search, the decision, and the passages and options shown."""
