"""The wire format: Python values as trees of msgpack data, and back."""
