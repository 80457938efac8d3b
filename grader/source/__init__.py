"""What a student's text holds: cells, magics, imports, placeholders, and what a name rests on.

Everything here reads text and runs none of it.
"""
