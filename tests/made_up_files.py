"""Notebooks, archives and platform downloads for tests. Every student here is made up."""

import io
import json
import zipfile

from support import HALF_RIGHT, RIGHT


def notebook(*cells):
    """Each cell is its code, or a whole cell as a dict."""
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [code | (c if isinstance(c, dict) else {"source": c.splitlines(True)}) for c in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def receipt(name, username, files):
    lines = [f"Name: {name} ({username})", "Assignment: Week_1", "", "Files:"]
    lines += [f"\tOriginal filename: {own}\n\tFilename: {saved}\n" for own, saved in files.items()]
    return "\r\n".join(lines)


# On each platform: Zoë resubmits and is then right (5 of 5); of two Sam Lees, the first is half right (2)
# and the second right; Nia sends nothing; and someone who is not on the roster sends a file.
DOWNLOADS = {
    "canvas": {
        "müllerzoë_LATE_4101_880012_sums-1.py": RIGHT,
        "leesam_4102_880013_sums.py": HALF_RIGHT,
        "leesam_4103_880014_Untitled3.ipynb": notebook(RIGHT),
        "strangersome_9999_880015_sums.py": RIGHT,
    },
    "moodle": {
        "Zoë Müller_7301_assignsubmission_file/sums (1).py": RIGHT,
        "Sam Lee_7302_assignsubmission_file_/sums.py": HALF_RIGHT,
        "Sam Lee_7303_assignsubmission_file_work.zip": zipped({"sums/sums.py": RIGHT}),
        "Sam Lee_7303_assignsubmission_onlinetext/onlinetext.html": "<p>Done</p>",
        "Some Stranger_9999_assignsubmission_file/sums.py": RIGHT,
    },
    "blackboard": {
        "Week_1_z_muller_attempt_2026-09-14-09-05-33_sums.py": HALF_RIGHT,
        "Week_1_z_muller_attempt_2026-09-14-21-05-33_a1b2c3.py": RIGHT,
        "Week_1_z_muller_attempt_2026-09-14-21-05-33.txt": receipt(
            "Zoë Müller", "z_muller", {"sums.py": "Week_1_z_muller_attempt_2026-09-14-21-05-33_a1b2c3.py"}
        ),
        "Week_1_slee_attempt_2026-09-13-10-00-00_sums.py": HALF_RIGHT,
        "Week_1_slee2_attempt_2026-09-13-11-00-00_sums.py": RIGHT,
        "Week_1_stranger_attempt_2026-09-13-11-00-00_sums.py": RIGHT,
    },
    "brightspace": {
        "index.html": "<html></html>",
        "60121-204001 - Zoë Müller - Sep 14, 2026 1130 AM/sums.py": HALF_RIGHT,
        "60121-204001 - Zoë Müller - Sep 14, 2026 115 PM/sums.py": RIGHT,
        "60122-204001 - slee Sam Lee - Sep 13, 2026 905 PM - sums.py": HALF_RIGHT,
        "60123-204001 - slee2 Sam Lee - Sep 13, 2026 120 AM/sums.py": RIGHT,
        "69999-204001 - Some Stranger - Sep 13, 2026 120 AM/sums.py": RIGHT,
    },
}
ROSTERS = {
    "canvas": """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (5500),Sums (5501),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,50.00,20.00,(read only)
"Müller, Zoë",4101,001,z_muller,A,41.00,,82.00
"Lee, Sam",4102,002,slee,A,30.00,,60.00
"Lee, Sam",4103,003,slee2,B,EX,,
"Okafor, Nia",4104,004,nokafor,B,,,
"Student, Test",4199,,9f8e7d,A,,,
""",
    "moodle": """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 7301,Zoë Müller,zm@example.edu,Submitted for grading - 2 hours late,,20.00,Yes,\
"Monday, 14 September 2026, 9:05 PM",-,Good work
Participant 7302,Sam Lee,sl@example.edu,Submitted for grading,,20.00,Yes,"Sunday, 13 September 2026, 10:00",-,
Participant 7303,Sam Lee,sl2@example.edu,Submitted for grading,,20.00,Yes,-,-,
Participant 7304,Nia Okafor,no@example.edu,No submission,,20.00,Yes,-,-,
""",
    "blackboard": """\
"Last Name","First Name","Username","Student ID","Last Access","Availability",\
"Total [Total Pts: up to 70 Score] |769999",\
"Essay [Total Pts: 50 Score] |770000","Sums [Total Pts: 20 Score] |770001"
"Müller","Zoë","z_muller","001","2026-09-14 21:05:33","Yes","41","41","Needs Grading"
"Lee","Sam","slee","002","","Yes","","","Needs Grading"
"Lee","Sam","slee2","003","","Yes","","","Needs Grading"
"Okafor","Nia","nokafor","004","","Yes","","",""
""",
    "brightspace": """\
OrgDefinedId,Username,Last Name,First Name,Essay Points Grade <Numeric MaxPoints:50>,\
Sums Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator
#001,#z_muller,Müller,Zoë,41,,#
#002,#slee,Lee,Sam,,,#
#003,#slee2,Lee,Sam,,,#
#004,#nokafor,Okafor,Nia,,,#
""",
}
IDS = {
    "canvas": ["4101", "4102", "4103", "4104"],
    "moodle": ["7301", "7302", "7303", "7304"],
    "blackboard": ["z_muller", "slee", "slee2", "nokafor"],
    "brightspace": ["001", "002", "003", "004"],
}
