"""What the CRF and the SVM are told about a sentence."""
