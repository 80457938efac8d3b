"""Master notebooks in Otter's and nbgrader's formats, and the student's copy of one."""
