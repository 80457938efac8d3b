"""Write, verify and hand out a course.

Public modules: `course_files`, `gradescope.autograder`, `handout`, `kept_mistakes`, `leaks`, `master_import`,
`master_review`, `mutation`, `problem`, `scaffold`, `shipped`, `verify`.
"""
