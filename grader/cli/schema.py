"""`grader schema`: print a JSON Schema, for editors."""

import json

import click

from grader.authoring.schema import FILES, json_schema


@click.command()
@click.argument("file", type=click.Choice(list(FILES)), default="exercise")
def command(file: str) -> None:
    """Print the JSON Schema of exercise.yaml, or of course.yaml, for an editor to check it as you type."""
    click.echo(json.dumps(json_schema(file), indent=2))
