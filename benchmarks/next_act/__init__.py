"""Next-act accuracy on real dialogues, beside TEDPolicy."""
