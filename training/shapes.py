"""The sizes of the arrays that training.mining writes and training.texts reads."""

GOLDS = 3  # right articles of a question
BAG = 2  # clauses of a right article, of which at least one answers
FOUND = 30  # clauses that BM25 puts first, one for an article
NONE = -1  # fills a row
