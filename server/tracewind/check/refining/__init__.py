"""Correct a schema by what its render shows, and keep only what measures better."""
