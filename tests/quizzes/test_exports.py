import io
import re
import zipfile
from xml.etree import ElementTree

import pytest
from quiz_support import DRAWN, DRAWN_KEY, quiz
from support import REPO

from grader.course.load import load_course
from grader.errors import UserError
from grader.quizzes.exports.moodle import moodle_xml
from grader.quizzes.exports.qti import qti_zip
from grader.quizzes.questions import max_score


def moodle(exercise):
    return ElementTree.fromstring(moodle_xml(exercise))


def qti(exercise):
    """The questions, found through the manifest."""
    package = zipfile.ZipFile(io.BytesIO(qti_zip(exercise)))
    files = {
        name: ElementTree.fromstring(re.sub(b' xmlns="[^"]*"', b"", package.read(name))) for name in package.namelist()
    }
    manifest = files.pop("imsmanifest.xml")
    assert {file.get("href") for file in manifest.iter("file")} == set(files)
    return files[manifest.find(".//resource[@type='imsqti_xmlv1p2']/file").get("href")]


def test_moodle_gets_each_type_with_its_key(tmp_path):
    _, kind, primes, odds, curve, capitals, sizes, essay = questions = moodle(quiz(tmp_path))
    types = "category multichoice multichoice numerical shortanswer matching matching essay"
    assert [question.get("type") for question in questions] == types.split()
    assert "&lt;b&gt;regression&lt;/b&gt; &amp;" in kind.findtext("questiontext/text")
    assert [answer.get("fraction") for answer in kind.findall("answer")] == ["0", "100"]
    assert "not groups" in kind.findtext("answer/feedback/text")
    assert (primes.findtext("single"), primes.findtext("defaultgrade")) == ("false", "2")
    assert [a.get("fraction") for a in primes.findall("answer")] == ["50", "-33.33333", "50"] + ["-33.33333"] * 2
    middle, tolerance = float(odds.findtext("answer/text")), float(odds.findtext("answer/tolerance"))
    assert [abs(typed - middle) <= tolerance for typed in (0.42, 0.4286, 0.43, 0.44)] == [
        False,
        True,
        True,
        False,
    ]
    assert [a.findtext("text") for a in curve.findall("answer[@fraction='100']")] == [
        "sigmoid",
        "logistic curve",
    ]
    pairs = [(pair.findtext("text"), pair.findtext("answer/text")) for pair in capitals.findall("subquestion")]
    assert pairs[0] == ("<p>France</p>", "Paris") and pairs[3] == ("", "Oslo")
    assert [text.text for text in sizes.findall("subquestion/answer/text")] == ["ant", "dog", "whale"]
    assert "says so" in essay.findtext("graderinfo/text")


def test_qti_gets_each_type_with_its_key(tmp_path):
    kind, primes, odds, curve, capitals, sizes, essay = qti(quiz(tmp_path)).iter("item")

    def scoring(item):
        texts = {label.get("ident"): label.findtext(".//mattext") for label in item.iter("response_label")}
        rules = item.findall("resprocessing/respcondition[setvar]/conditionvar")
        wanted = [test for rule in rules for test in rule.findall("varequal") + rule.findall("and/varequal")]
        return [texts.get(test.text, test.text) for test in wanted]

    assert scoring(kind) == ["<p>regression</p>"]
    assert scoring(primes) == ["<p>two</p>", "<p>five</p>"] and len(primes.findall(".//not")) == 3
    assert 0.42 < float(odds.findtext(".//vargte")) < 3 / 7 < 0.43 < float(odds.findtext(".//varlte")) < 0.44
    assert scoring(curve) == ["sigmoid", "logistic curve"]
    assert scoring(capitals) == ["Paris", "Lima", "Nairobi"]
    ids = [int(label.get("ident")) for label in capitals.find(".//render_choice")]
    assert len(set(ids)) == 4 and all(ids)
    assert scoring(sizes) == ["ant", "dog", "whale"]
    assert essay.findtext(".//fieldentry") == "essay_question"
    links = {link.get("linkrefid") for link in kind.iter("displayfeedback")}
    assert len(links) == 2 and links == {feedback.get("ident") for feedback in kind.iter("itemfeedback")}


def test_variants_become_groups_to_draw_from(tmp_path):
    exercise = quiz(tmp_path, DRAWN, DRAWN_KEY)
    numbers, pool = qti(exercise).findall(".//section/section")
    assert [len(group.findall("item")) for group in (numbers, pool)] == [20, 3]
    assert (pool.findtext(".//selection_number"), pool.findtext(".//points_per_item")) == ("2", "2")
    bank = moodle(exercise)
    assert bank.findall("question/category/text")[-1].text == "$course$/top/sampler/first (draw 2)"
    for question in bank.findall("question[@type='numerical']"):
        number = re.search(r"twice (\d+)", question.findtext("questiontext/text"))[1]
        assert float(question.findtext("answer/text")) == 2 * int(number)


def test_a_grade_that_moodle_would_reject_is_refused(tmp_path):
    question = f"{{id: q, type: choices, prompt: P, options: {[f'o{n}' for n in range(12)]}}}"
    exercise = quiz(tmp_path, f"{{title: T, file: t.yaml, questions: [{question}]}}", "q: {answer: o1}")
    with pytest.raises(UserError, match="at most 10"):
        moodle_xml(exercise)


def test_the_bundled_quizzes_keep_their_points():
    for exercise in (e for e in load_course(REPO).exercises if e.has_answer_sheet):
        root = qti(exercise).find(".//section")
        points = [float(item.findall(".//fieldentry")[1].text) for item in root.findall("item")]
        for group in root.findall("section"):
            points.append(int(group.findtext(".//selection_number")) * float(group.findtext(".//points_per_item")))
        assert sum(points) == max_score(exercise.questions)
        assert len(moodle(exercise).findall("question/name")) == len(root.findall(".//item"))
