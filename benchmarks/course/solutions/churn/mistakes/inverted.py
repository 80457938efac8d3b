"""The ratio is upside down."""


def lift(rate: float, base_rate: float) -> float:
    return base_rate / rate
