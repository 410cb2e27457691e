"""The office tab: contact details, and the questions left for a person."""
