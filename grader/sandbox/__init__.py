"""The student's side: a confined child process, and the wire and proxies that reach it."""
