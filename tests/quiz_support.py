"""A small quiz with every type of question."""

from support import write

from grader.course.load import load_course
from grader.quizzes.marking import mark_quiz
from grader.submissions.submission import Submission

QUESTIONS = """\
title: Sampler
file: sampler.yaml
prompt: One of each.
questions:
  - id: kind
    type: choice
    prompt: Is predicting a price <b>regression</b> & nothing else?
    options: [classification, regression]
    hints: [A price is an amount.]
  - id: primes
    type: choices
    points: 2
    prompt: Which are prime?
    options: [two, four, five, six, nine]
  - id: odds
    type: number
    unit: odds
    decimals: 2
    prompt: What are the odds at 30%?
  - id: curve
    type: text
    prompt: Name the S-shaped curve.
  - id: capitals
    type: matching
    points: 3
    shuffle: false
    prompt: Match the capitals.
    items: [France, Peru, Kenya]
    options: [Lima, Oslo, Nairobi, Paris]
  - id: sizes
    type: ordering
    shuffle: false
    prompt: Smallest first.
    options: [dog, whale, ant]
  - id: essay
    type: written
    points: 2
    prompt: Why?
"""
KEY = """\
kind:
  answer: regression
  why: A price is an amount.
  wrong: {classification: Prices are not groups.}
primes:
  answer: [two, five]
  wrong: {four: Four is even., six: Six is even., nine: Nine is a square.}
odds:
  answer: 3 / 7
  wrong:
    - {id: inverted, answer: 7 / 3, why: Those are the odds against.}
curve:
  answer: [sigmoid, logistic curve]
  wrong:
    - {id: inverse, answer: logit, why: That is its inverse.}
capitals:
  answer: {France: Paris, Peru: Lima, Kenya: Nairobi}
  wrong: {Peru: It is on the Pacific.}
sizes:
  answer: [ant, dog, whale]
  wrong: {ant: Insects are tiny.}
essay:
  answer: Because the model says so.
"""
RIGHT = {
    "kind": "regression",
    "primes": "a, c",
    "odds": "0.43",
    "curve": "sigmoid",
    "capitals": "1-d, 2-a, 3-c",
    "sizes": "c, a, b",
}

DRAWN = """\
title: Drawn
file: sampler.yaml
questions:
  - id: double
    type: number
    decimals: 0
    values:
      n: {from: 10, to: 99}
    prompt: What is twice {{ n }}?
  - id: largest
    type: choice
    shuffle: true
    prompt: Which is largest?
    options: [cat, whale, ant, dog]
  - &slot
    id: first
    type: pool
    points: 2
    questions:
      - {id: red, type: text, prompt: Type red.}
      - {id: green, type: text, prompt: Type green.}
      - {id: blue, type: text, prompt: Type blue.}
  - {<<: *slot, id: second}
"""
DRAWN_KEY = """\
double:
  answer: 2 * n
  why: "{{ n }} + {{ n }} = {{ 2 * n }}."
  wrong:
    - {id: halved, answer: n / 2, why: That is half.}
largest:
  answer: whale
  wrong: {cat: Too small., ant: Too small., dog: Too small.}
red: {answer: red}
green: {answer: green}
blue: {answer: blue}
"""


def quiz(root, questions=QUESTIONS, key=KEY):
    """Write a course with the one quiz `sampler`. With no key, it is a handout."""
    write(root, {"exercises/sampler/exercise.yaml": questions})
    if key is not None:
        write(root, {"solutions/sampler/key.yaml": key})
    return load_course(root).exercise("sampler")


def mark(exercise, sheet, student=None):
    if isinstance(sheet, dict):
        sheet = "".join(f"{id}: {answer}\n" for id, answer in sheet.items())
    return mark_quiz(exercise, Submission(sheet, exercise.file), student, exercise.suite)


def task(result, id):
    return next(task for task in result.tasks if task.id == id)
