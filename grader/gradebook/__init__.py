"""Keep a class's attempts and work out its grades.

Public modules: `actions`, `alerts`, `book`, `credentials`, `grades`, `grading`, `integrity`, `lock`, `marking.*`,
`output_folder`, `override_sheet`, `overrides`, `record_cache`, `records`, `releases`, `run`, `schedule`,
`similarity.groups`, `standing`, `statistics`, `store`, `worksheets`.
"""
