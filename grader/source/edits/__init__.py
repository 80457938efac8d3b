"""Small changes to Python source: the slips that `--mutate` makes, and the repairs that `hint` tries."""
