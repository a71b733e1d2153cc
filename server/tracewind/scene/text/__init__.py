"""Reading text, and fitting fonts to it."""
