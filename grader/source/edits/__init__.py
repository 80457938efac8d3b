"""Small changes to Python source: the slips of `--mutate`, and the repairs that `hint` and feedback try."""
