"""What runs in the student's process. None of it is trusted."""
