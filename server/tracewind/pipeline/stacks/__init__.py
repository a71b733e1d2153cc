"""Deliver a page as React or Vue files, in the manner of the project around it."""
