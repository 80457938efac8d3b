"""Turn what students hand in into (student, exercise, source).

Public modules: `choice`, `download`, `files`, `finder`, `helpers`, `inventory`, `names`, `notebooks`, `people`,
`reading`, `roster`, `staff`, `submission`, `table`, `text`, `tree`.
"""
