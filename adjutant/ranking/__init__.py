"""The stages that order what search found."""
