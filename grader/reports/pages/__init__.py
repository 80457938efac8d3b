"""HTML: one Result, a student's pages and the class report."""
