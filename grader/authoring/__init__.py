"""Write, verify and hand out a course.

Public modules: `course_files`, `gradescope.autograder`, `handout`, `leaks`, `master_import`, `master_review`,
`mutation`, `problem`, `scaffold`, `shipped`, `verify`.
"""
