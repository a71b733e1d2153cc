"""Compare a new export of a design with the pictures that were kept of the one before."""
