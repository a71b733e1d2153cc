"""Compare a rendered page with its design."""
