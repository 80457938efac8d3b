"""The autograder for Gradescope: packing it, and running it there."""
