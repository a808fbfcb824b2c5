"""The preview of a stat line that is not certain, and the forms that take a sheet."""
