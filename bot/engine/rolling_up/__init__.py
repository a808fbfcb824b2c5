"""Rolling up a first-level character by the classic rules."""
