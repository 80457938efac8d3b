"""What people mark: answers by rubric, groups with one wrong answer, and students' requests for a regrade."""
