"""Excel workbooks, CSV and TSV."""
