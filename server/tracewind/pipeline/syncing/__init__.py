"""Bring a changed design, or an edited layout, into a page that the user has made their own."""
