"""Render results. Nothing here decides a score.

Public modules: `export`, `folder`, `marking_sheets`, `pages.answer`, `pages.class_report`, `pages.environment`,
`pages.listing`, `pages.result`, `pages.site`, `pages.student`, `tables`, `terminal.*`.
"""
