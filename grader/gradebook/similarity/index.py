"""Find the files that share unusual passages, without comparing every pair."""

import numpy as np
from numpy.typing import NDArray

from grader.gradebook.similarity.tokens import Prints

_LEAST_EVIDENCE = 40  # about this many tokens that only these files hold
_LEAST_SHARE = 0.7  # of the shorter file's own code
_MOST_HOLDERS = 50  # a passage in more different files is taken for an idiom, which keeps the search linear
_NEIGHBOURS = 3  # links from each file: enough to join a group


class Index:
    """An inverted index from each fingerprint to the files that hold it. Equal files are entered once."""

    def __init__(self, files: list[Prints], authors: list[list[str | None]], given: Prints) -> None:
        sizes = [len(prints) for prints in files]
        owners = np.repeat(np.arange(len(files), dtype=np.int32), sizes)
        self.prints, entries, self.holders = np.unique(np.concatenate(files), return_inverse=True, return_counts=True)
        self.postings = owners[np.argsort(entries)]
        self.starts = np.cumsum(self.holders) - self.holders
        copies = np.array([sum(id is not None for id in ids) for ids in authors])
        students = np.bincount(entries, weights=copies[owners], minlength=len(self.prints))
        # Two students sharing a passage count in full; by half of the class it is simply the answer.
        self.rarity = np.clip(1 - 2 * (students - 2) / copies.sum(), 0, 1)
        self.rarity[np.isin(self.prints, given)] = 0
        self.own = [held[self.rarity[held] > 0] for held in np.split(entries, np.cumsum(sizes)[:-1])]
        self.repeated = [len(ids) > 1 for ids in authors]
        self._marks = np.zeros(len(self.prints), dtype=bool)

    def links(self) -> list[tuple[int, int]]:
        """Pairs of files that are alike. A file paired with itself has more than one author."""
        return sorted({(min(a, b), max(a, b)) for a in range(len(self.own)) for b in self._alike(a)})

    def overlap(self, a: int, b: int) -> tuple[float, Prints]:
        """The share of the shorter file's own code that both hold, and its fingerprints."""
        both = np.intersect1d(self.own[a], self.own[b], assume_unique=True)
        return len(both) / min(len(self.own[a]), len(self.own[b])), self.prints[both]

    def _alike(self, file: int) -> list[int]:
        repeated = self.repeated[file]
        holders = self.holders[self.own[file]]
        entries = self.own[file][(holders <= _MOST_HOLDERS) & (holders > 1 - repeated)]
        if len(entries) < _LEAST_EVIDENCE:
            return []
        counts = self.holders[entries]
        firsts = np.cumsum(counts) - counts
        postings = self.postings[np.repeat(self.starts[entries] - firsts, counts) + np.arange(counts.sum())]
        others, shared = np.unique(postings, return_counts=True)
        others = others[(shared >= _LEAST_EVIDENCE) & (others != file)]
        shares = self._shares(file, others)
        close = others[np.argsort(-shares, kind="stable")[: (shares >= _LEAST_SHARE).sum()]]
        if not (repeated or len(close)):
            return []
        # A passage that also turns up in files unlike this one is an idiom, and counts for that much less.
        among_close = np.add.reduceat(np.isin(postings, close), firsts, dtype=int)
        evidence = self.rarity[entries] * (among_close + repeated) / (counts - 1 + repeated)
        # Rounded, as the order of the sum follows Python's hashes, which differ from run to run.
        if round(evidence.sum(), 6) < _LEAST_EVIDENCE:
            return []
        return [file] * repeated + close[:_NEIGHBOURS].tolist()

    def _shares(self, file: int, others: NDArray[np.int32]) -> NDArray[np.float64]:
        if not len(others):
            return np.zeros(0)
        theirs = [self.own[other] for other in others.tolist()]
        sizes = np.array([len(own) for own in theirs])
        self._marks[self.own[file]] = True
        both = np.add.reduceat(self._marks[np.concatenate(theirs)], np.cumsum(sizes) - sizes, dtype=int)
        self._marks[self.own[file]] = False
        return both / np.minimum(sizes, len(self.own[file]))
