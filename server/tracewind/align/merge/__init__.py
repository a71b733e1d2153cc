"""Merge three ways: the markup as it was generated, as the user has it, and as it would be generated now."""
