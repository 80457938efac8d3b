"""The class server's routes and pages."""
