"""Bring a page's tree up to date with as few changes as the new measurements allow."""
