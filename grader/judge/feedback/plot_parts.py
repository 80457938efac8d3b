"""A test asks matplotlib for the parts of a plot by names that students never use. These are the parts in words."""

import re

_PARTS = {
    "xlabel": "The label of the x axis is",
    "ylabel": "The label of the y axis is",
    "title": "The title of the plot is",
    "xdata": "The x values of a line are",
    "ydata": "The y values of a line are",
    "data": "The x and y values of a line are",
    "xydata": "The points of a line are",
    "offsets": "The points are",
    "xlim": "The limits of the x axis are",
    "ylim": "The limits of the y axis are",
    "xscale": "The scale of the x axis is",
    "yscale": "The scale of the y axis is",
    "legend": "The legend is",
}
_ASKED = re.compile(rf"get_({'|'.join(_PARTS)})\(\) gave|After get_({'|'.join(_PARTS)})\(\), the check found")


def in_terms_of_the_plot(feedback: str) -> str:
    """The feedback anew, if it is about such a part."""
    if not (asked := _ASKED.match(feedback)):
        return ""
    words = _PARTS[asked[1]] if asked[1] else "In the plot, the check found"
    return words + feedback[asked.end() :]
