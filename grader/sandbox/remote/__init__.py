"""Objects that stay in their own process, and the proxies that stand for them in the other."""
