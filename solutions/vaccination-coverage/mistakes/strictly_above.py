"""A country exactly at the cutoff is labelled low. Here it counts as high."""


def label_high(data, cutoff):
    return (data["coverage"] > cutoff).astype(int)
