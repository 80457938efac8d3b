"""Explain a failed test: compare values, describe them, and name the mistake."""
