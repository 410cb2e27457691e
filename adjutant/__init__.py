"""Adjutant answers Traditional Chinese questions by quoting an organisation's own documents."""
