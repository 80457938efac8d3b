"""Find a course, and read its YAML into typed objects."""
