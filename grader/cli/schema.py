"""`grader schema`: print a JSON Schema, for editors."""

import json

import click
import msgspec

from grader.course.model import CourseFile, ExerciseFile

# The schemas are made from the types that load the files, so the two cannot differ.
FILES = {"exercise": ExerciseFile, "course": CourseFile}


@click.command()
@click.argument("file", type=click.Choice(list(FILES)), default="exercise")
def command(file: str) -> None:
    """Print the JSON Schema of exercise.yaml, or of course.yaml, for an editor to check it as you type."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(FILES[file])}
    click.echo(json.dumps(schema, indent=2))
