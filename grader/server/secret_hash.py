"""What grades.db keeps in place of a token or a session's key."""

import hashlib


def secret_hash(secret: str) -> str:
    # 160 random bits or more cannot be guessed, so a salt or a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
