"""Keep a class's attempts and work out its grades."""
