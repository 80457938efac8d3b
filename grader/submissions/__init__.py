"""Turn what students hand in into (student, exercise, source)."""
