"""Nearly: pandas divides by n − 1 in a standard deviation, and `StandardScaler` divides by n. Ask pandas
for `ddof=0`.
"""


def standardise(train, new):
    return (new - train.mean()) / train.std()
