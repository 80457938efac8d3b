"""Write, verify and hand out a course.

Public modules: `course_files`, `gradescope.autograder`, `handout`, `leaks`, `mutation`, `problem`, `scaffold`,
`shipped`, `verify`.
"""
