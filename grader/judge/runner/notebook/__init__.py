"""Run a master notebook's tests as pytest items, each at its question's place in the student's notebook."""
