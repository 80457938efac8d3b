"""Render results. Nothing here decides a score."""
