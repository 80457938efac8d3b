"""Course platforms: the names in their downloads, their grade sheets, and the feedback that they take back.

To add one, write a module with a subclass of `Platform`, and list it here.

Public modules: `gradescope`, `interface`, `sheet`.
"""

from grader.platforms.blackboard import Blackboard
from grader.platforms.brightspace import Brightspace
from grader.platforms.canvas import Canvas
from grader.platforms.interface import Platform
from grader.platforms.moodle import Moodle

# Downloads are tried in this order. Canvas is last, as its names are little more than two numbers.
PLATFORMS: dict[str, Platform] = {p.name: p for p in (Moodle(), Blackboard(), Brightspace(), Canvas())}
PLAIN = Platform()  # folders and rosters that no platform made
