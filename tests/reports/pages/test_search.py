from browser import chromium
from classroom import TEN, Classroom


def test_the_report_finds_a_name_in_either_spelling(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in({f"{name}/capitals.yaml": TEN for name in ("Łucja Żółw", "Dang", "Işıl")})
    room.grade()
    with chromium() as browser:
        page = browser.new_page()
        page.goto((room.out / "report.html").as_uri())
        for typed, name in {"lucja zolw": "Łucja Żółw", "Đặng": "Dang", "IŞIL": "Işıl"}.items():
            page.fill("#search", typed)
            assert page.locator("#class-table tbody tr:visible a").all_inner_texts() == [name]
