"""Load: from a file to a Design."""
