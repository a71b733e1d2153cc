"""Align: find what we generated in the source as the user has it now, and change it by splices."""
