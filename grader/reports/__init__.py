"""Render results. Nothing here decides a score.

Public modules: `export`, `folder`, `pages.class_report`, `pages.environment`, `pages.result`, `pages.site`,
`pages.student`, `tables`, `terminal.*`.
"""
