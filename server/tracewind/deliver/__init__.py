"""Deliver: put a page and its files on disk without ever losing the user's work."""
