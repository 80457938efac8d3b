"""The trusted side: run a suite or mark a quiz, and word the feedback."""
