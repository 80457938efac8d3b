"""A probability of exactly 0.1 or 0.5 has landed in the lower band, but each edge belongs to the higher one.
pd.cut does this too, unless it is given right=False."""


def risk_bands(probabilities):
    return ["low" if p <= 0.1 else "medium" if p <= 0.5 else "high" for p in probabilities]
