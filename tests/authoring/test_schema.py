import json

import pytest
import yaml
from jsonschema import Draft202012Validator
from support import REPO, grader


def validator(*args):
    schema = json.loads(grader("schema", *args).stdout)
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


@pytest.fixture(scope="module")
def exercise():
    return validator()


def test_the_bundled_course_fits_its_schemas(exercise):
    paths = list(REPO.glob("exercises/*/exercise.yaml"))
    assert paths
    for path in paths:
        exercise.validate(yaml.safe_load(path.read_bytes()))
    validator("course").validate(yaml.safe_load((REPO / "course.yaml").read_bytes()))


@pytest.mark.parametrize(
    "fault", [{"titel": "T"}, {"tasks": [{"points": 1}]}, {"minutes": 0}, {"questions": [{"type": "essay"}]}]
)
def test_an_editor_would_flag_a_fault(exercise, fault):
    assert exercise.is_valid({"title": "T", "file": "t.py"})
    assert not exercise.is_valid({"title": "T", "file": "t.py"} | fault)
