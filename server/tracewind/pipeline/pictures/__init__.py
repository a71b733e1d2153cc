"""A linked page's pictures: which file each shows, and which files nothing shows."""
