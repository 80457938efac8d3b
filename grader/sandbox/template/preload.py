"""Which libraries a child has before it runs any code, and in what order. Its file and its exercise alone decide."""

import contextlib
import importlib
import re
import sys
from collections.abc import Callable, Iterable

from grader.sandbox.seeding import fresh_random_state
from grader.source.imports import imported_by

# Fixed lists: this runs unconfined, so a submission may only choose among modules known to be harmless.
# The slow ones, with what each brings along. The most widely used come first, as files that begin alike share work.
_SLOW = {
    "numpy": (),
    "pandas": ("numpy",),
    "scipy.stats": ("numpy",),
    "sklearn.linear_model": ("pandas", "scipy.stats"),
    "statsmodels.api": ("pandas", "scipy.stats"),
    "matplotlib.pyplot": ("numpy",),
    "seaborn": ("pandas", "scipy.stats", "matplotlib.pyplot"),
    "ISLP": ("sklearn.linear_model", "statsmodels.api"),
}
_SKLEARN = """calibration compose datasets dummy ensemble neighbors pipeline tree cluster decomposition impute
naive_bayes discriminant_analysis""".split()  # noqa: SIM905
_QUICK = [
    *("scipy.special", "scipy.optimize", "scipy.linalg", "scipy.sparse", "asyncio"),
    *(f"sklearn.{name}" for name in _SKLEARN),
]
KNOWN_PACKAGES = {name.partition(".")[0] for name in _SLOW}
# Whoever imports any part of the first will need most of the second.
_CORES = {
    "scipy": "numpy",
    "sklearn": "sklearn.linear_model",
    "statsmodels": "statsmodels.api",
    "matplotlib": "matplotlib.pyplot",
}
_PANDAS_DRAWS = re.compile(r"\.(plot|hist|boxplot)\b")
_REHEARSALS = 9
_warmed: list[Callable[[], None]] = []


def worth_preloading(sources: Iterable[str], declared: Iterable[str], given: Iterable[str] = ()) -> list[str]:
    """What `sources` import, and the `given` libraries: the slow ones first."""
    texts = list(sources)
    named = {*given, *(name for text in texts for name in imported_by(text))}
    named |= {name.partition(".")[0] for name in named} | {".".join(name.split(".")[:2]) for name in named}
    named |= {core for package, core in _CORES.items() if package in named}
    if "pandas" in named and any(map(_PANDAS_DRAWS.search, texts)):
        named.add("matplotlib.pyplot")
    for name in reversed(_SLOW):
        named.update(_SLOW[name] if name in named else ())
    others = sorted(set(declared) - KNOWN_PACKAGES - set(_QUICK))
    quick = [name for name in _QUICK if not (name.startswith("scipy") and "scipy.stats" in named)]
    return [name for name in (*_SLOW, *others, *quick) if name in named]


def data_libraries(of_suite: list[str]) -> list[str]:
    """A child needs these to read a suite's arguments, whatever its own file imports."""
    return [name for name in ("numpy", "pandas") if name in of_suite]


def is_slow(name: str) -> bool:
    return name not in _QUICK


def preload(names: Iterable[str]) -> None:
    for name in names:
        # A library that is absent or broken fails again where it is used, and is reported there.
        with contextlib.suppress(Exception, SystemExit):
            importlib.import_module(name)
            if warm_up := _WARM_UPS.get(name):
                warm_up()
                _warmed.append(warm_up)


def rehearse() -> None:
    """Python rewrites code that it runs often. Done here, that need not be done again in each child's own copy."""
    with contextlib.suppress(Exception):
        for warm_up in _warmed * _REHEARSALS:
            warm_up()


def exercise_libraries(names: Iterable[str]) -> None:
    """Fit a model, and do what else these preloaded libraries are for. Any error is raised."""
    for name in names:
        if name in sys.modules and (use := _WARM_UPS.get(name)):
            use()
    if numpy := sys.modules.get("numpy"):  # large enough for the system's own BLAS and LAPACK to take over
        square = numpy.eye(200) + 1
        numpy.linalg.solve(square @ square, square)


def _use_numpy() -> None:
    for name in ("numpy.random", "numpy.ma", "grader.sandbox.wire.arrays"):
        importlib.import_module(name)
    with fresh_random_state():
        pass


def _use_pandas() -> None:
    import pandas as pd

    from grader.sandbox.wire.containers import has_changed
    from grader.sandbox.wire.packing import pack, unpack

    frame = pd.DataFrame({"x": [0.0], "y": pd.Categorical(["a"])})
    has_changed(unpack(pack(frame) or b""), frame)


def _fit_a_model() -> None:
    import pandas as pd
    from sklearn.linear_model import LogisticRegression

    data = pd.DataFrame({"x": [0.0, 1, 2, 3], "y": pd.Categorical(["a", "b", "a", "b"])})
    model = LogisticRegression().fit(data[["x"]], data["y"] == "a")
    model.score(data[["x"]], data["y"] == "a"), model.predict_proba(data[["x"]])


def _use_formulas() -> None:
    importlib.import_module("statsmodels.formula.api")


def _draw_a_figure() -> None:
    import matplotlib.pyplot as plt

    plt.subplots()[1].plot([0, 1], label="line")
    plt.legend()
    plt.close("all")


# First uses import more and fill caches; here that is paid once, not by every child.
_WARM_UPS = {
    "numpy": _use_numpy,
    "pandas": _use_pandas,
    "sklearn.linear_model": _fit_a_model,
    "statsmodels.api": _use_formulas,
    "matplotlib.pyplot": _draw_a_figure,
}
