"""Originals: find the files of the workspace that a design's pictures were made from."""

ENDINGS = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif")  # Of the files that a browser can show.
