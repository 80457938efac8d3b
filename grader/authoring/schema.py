"""JSON Schemas of a course's YAML files, made from the types that load them."""

from typing import Any

import msgspec

from grader.course.model import CourseFile, ExerciseFile

FILES = {"exercise": ExerciseFile, "course": CourseFile}


def json_schema(file: str) -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(FILES[file])}
