"""Community cube votes."""
