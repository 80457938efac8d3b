import pytest
from support import tiny_course, write

from grader.course.load import load_course

MORE = {
    "exercises/halves/exercise.yaml": "title: Halves\nfile: halves.py\n",
    "exercises/halves/halves.py": "def half(x):\n    raise NotImplementedError\n",
    "exercises/shared_data.py": "SIZE = 3\n",
    "solutions/sums/secret.py": "ANSWER = 49\n",
}


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """`sums`, and an exercise without a suite, `halves`."""
    return load_course(write(tiny_course(tmp_path_factory.mktemp("course")), MORE))


@pytest.fixture(scope="session")
def sums(course):
    return course.exercise("sums")
