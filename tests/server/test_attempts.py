"""The limit on attempts."""

from concurrent.futures import ThreadPoolExecutor

from served_class import Server, mixed_course


def test_the_last_attempt_is_not_lost_to_an_unreadable_sheet_nor_doubled_by_a_race(tmp_path):
    course = mixed_course(tmp_path / "course", "assignments: [{id: week, exercises: [drawn], attempts: 1}]")
    with Server(tmp_path, course) as server, ThreadPoolExecutor(6) as threads:
        too_long = server.submit("ada", "drawn", "double: 40\n" * 50_000)
        assert too_long.status == 422 and "longer than the limit" in too_long.json["error"]
        replies = threads.map(lambda n: server.submit("ada", "drawn", f"double: {n}"), range(6))
        assert sorted(reply.status for reply in replies) == [202, *[403] * 5]
        assert server.submit("ada", "sums", "x = 1").status == 404
