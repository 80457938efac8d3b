"""What `grader.testing` shares with the judge that is running the suite, if one is."""

from collections.abc import Callable
from typing import Any

from grader.result import Picture
from grader.sandbox import figures

read_figures: Callable[[Any], list[dict[str, Any]]] = figures.read_figures
pictures: list[Picture] = []
remembered: dict[Any, Any] = {}
