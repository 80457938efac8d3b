"""The trusted side: run a suite against a submission, score it and word the feedback.

The modules here run in the command. Those in worker/, runner/ and feedback/ run in a judge's own process.

Public modules: `authors_answers`, `cluster`, `engine`, `feedback.compare`, `feedback.describe`,
`feedback.thorough`, `fingerprint`, `live`, `processes`, `records`, `runner.context`.
"""
