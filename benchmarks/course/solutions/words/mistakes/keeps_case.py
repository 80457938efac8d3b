"""Letter case is kept."""


def split(text: str) -> list[str]:
    return [word.strip(".,!?") for word in text.split()]
