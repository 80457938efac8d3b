"""Turn what students hand in into (student, exercise, source).

Public modules: `choice`, `download`, `files`, `finder`, `helpers`, `inventory`, `misplaced`, `names`, `notebooks`,
`people`, `questions`, `reading`, `roster`, `staff`, `submission`, `table`, `teams`, `text`, `tree`.
"""
