"""The text of the Seatbelt profile. Only a Mac can show what it does."""

import re

from support import write

from grader.sandbox.confinement.access import Access
from grader.sandbox.confinement.macos import profile


def test_the_profile_names_what_is_given_and_nothing_else(tmp_path):
    site = write(tmp_path, {"numpy/x.py": "", "grader/bundled/solutions/x.py": ""})
    access = Access(['/odd "name") (allow default \\'], {str(site): {"grader"}}, [str(site)])
    rules = profile(access, "/scratch", ["/scratch/work"]).splitlines()
    assert rules[:2] == ["(version 1)", "(deny default)"]
    assert f'(allow file-read-data (literal "{site}"))' in rules
    assert any(rule.endswith(f'(subpath "{site}/numpy"))') for rule in rules)
    assert not any(f"{site}/grader" in rule or f'(subpath "{site}")' in rule for rule in rules)
    assert [rule for rule in rules if "allow file-write*" in rule] == ['(allow file-write* (subpath "/scratch/work"))']
    for rule in (re.sub(r'"(\\.|[^"\\])*"', "", rule) for rule in rules):
        assert rule.count("(") == rule.count(")") and not re.search("allow (default|network|process-(fork|exec))", rule)
