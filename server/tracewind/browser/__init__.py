"""Render pages offline in the user's own Chrome, Edge or Chromium."""
