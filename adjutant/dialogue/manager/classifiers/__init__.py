"""The paper's four classifiers. Each is a set of named arrays, so saving one needs no pickle."""
