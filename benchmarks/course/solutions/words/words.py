from collections import Counter


def split(text: str) -> list[str]:
    return [word.strip(".,!?").lower() for word in text.split()]


def commonest(text: str) -> str:
    if not text:
        raise ValueError("no words")
    return Counter(split(text)).most_common(1)[0][0]
