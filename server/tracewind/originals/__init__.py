"""Originals: find the files of the workspace that a design's pictures were made from."""
