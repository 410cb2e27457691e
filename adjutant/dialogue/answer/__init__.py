"""From ranked clauses to what the user sees: the decision, the quotation and the reply."""
