"""The judge's side of the sandbox: it starts children, limits them, and trusts nothing that they say."""
