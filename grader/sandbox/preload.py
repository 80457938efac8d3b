"""Import once, before forking, the libraries that a job will need."""

import contextlib
import importlib
import sys
from collections.abc import Iterable

from grader.source.imports import imported_by

# A fixed list: this runs unconfined, so a submission may only choose among modules known to be harmless.
_SKLEARN = """calibration compose datasets dummy ensemble linear_model metrics model_selection neighbors pipeline
preprocessing svm tree cluster decomposition impute naive_bayes discriminant_analysis""".split()  # noqa: SIM905
_LIBRARIES = [
    *("numpy", "pandas", "scipy.special", "scipy.stats", "scipy.optimize", "scipy.linalg", "scipy.sparse"),
    *(f"sklearn.{name}" for name in _SKLEARN),
    *("statsmodels.api", "statsmodels.formula.api", "matplotlib.pyplot", "seaborn", "ISLP", "ISLP.models"),
    *("asyncio", "statistics"),
]


def worth_preloading(sources: Iterable[str], declared: Iterable[str]) -> list[str]:
    named = {name for source in sources for name in imported_by(source)}
    tops = {name.partition(".")[0] for name in named}
    known = {name.partition(".")[0] for name in _LIBRARIES}
    if "matplotlib" in tops:
        named.add("matplotlib.pyplot")
    if "statsmodels" in tops:
        named.add("statsmodels.api")
    chosen = [name for name in _LIBRARIES if name in named or name in tops]
    return chosen + [name for name in declared if name in tops and name not in known]


def preload(names: Iterable[str]) -> None:
    rehearsed = set(sys.modules)
    for name in names:
        # A library that is absent or broken fails again where it is used, and is reported there.
        with contextlib.suppress(Exception):
            importlib.import_module(name)
    for library, rehearse in _REHEARSALS.items():
        if library in sys.modules and library not in rehearsed:
            with contextlib.suppress(Exception):
                rehearse()


def _use_numpy() -> None:
    for name in ("numpy.random", "numpy.ma", "grader.sandbox.wire.arrays"):
        importlib.import_module(name)


def _use_pandas() -> None:
    import pandas as pd

    from grader.sandbox.wire.packing import pack, unpack

    unpack(pack(pd.DataFrame({"x": [0.0], "y": pd.Categorical(["a"])})) or b"")


def _fit_a_model() -> None:
    import pandas as pd
    from sklearn.linear_model import LogisticRegression

    data = pd.DataFrame({"x": [0.0, 1, 2, 3], "y": pd.Categorical(["a", "b", "a", "b"])})
    for _ in range(3):
        LogisticRegression().fit(data[["x"]], data["y"]).score(data[["x"]], data["y"])


def _draw_a_figure() -> None:
    import matplotlib.pyplot as plt

    plt.subplots()[1].plot([0, 1], label="line")
    plt.legend()
    plt.close("all")


# First uses import more and fill caches; here that is paid once, not by every child.
_REHEARSALS = {
    "numpy": _use_numpy,
    "pandas": _use_pandas,
    "sklearn.linear_model": _fit_a_model,
    "matplotlib.pyplot": _draw_a_figure,
}
