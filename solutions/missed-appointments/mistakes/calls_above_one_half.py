"""A threshold of 0.5 treats both errors as equally costly. A call is cheap beside an empty chair: find the risk at
which its expected saving is 0."""

threshold = 0.5
