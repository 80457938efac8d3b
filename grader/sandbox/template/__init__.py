"""What runs before a child is confined: importing libraries, forking, and giving up rights.

A child inherits this memory, so no secret and no student's code may pass through here.
"""
