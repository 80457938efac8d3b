"""Auto-graded Python exercises and quizzes. These functions are for notebooks."""

# Every process imports this package, so it imports nothing until one of them is called.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.result import Result

__all__ = ["check", "hint", "prepare", "quiz", "submit"]


def check(id: str | None = None, question: str | None = None) -> "Result":
    """Check an exercise, or one question of it, as it stands in this notebook, and show the feedback."""
    from grader.study.kernel.session import session

    with session() as notebook:
        return notebook.check(id, question)


def hint(id: str | None = None) -> None:
    """Show the next hint for the first task that does not pass."""
    from grader.study.kernel.session import session

    with session() as notebook:
        notebook.hint(id)


def quiz(id: str | None = None) -> None:
    """Take a quiz. Its answer sheet stays in the cell's output, so the saved notebook can be handed in."""
    from grader.study.kernel.session import session

    with session() as notebook:
        notebook.quiz(id)


def submit(id: str | None = None, server: str | None = None, token: str | None = None) -> "Result":
    """Send your work to the class server, which is remembered. It asks for the token if none is given."""
    from grader.study.kernel.session import session

    with session() as notebook:
        return notebook.submit(id, server, token)


def prepare(id: str, public_half: str = "", self_study: bool = False) -> None:
    """Make an exercise and its data available. A notebook's first cell calls this."""
    from grader.study.kernel.session import session

    with session() as notebook:
        notebook.prepare(id, public_half, self_study)
