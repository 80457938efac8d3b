"""A quiz as a question bank for a course platform."""
