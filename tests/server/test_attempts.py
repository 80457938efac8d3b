"""The limit on attempts."""

from concurrent.futures import ThreadPoolExecutor

from served_class import Server, mixed_course


def test_the_last_attempt_is_not_lost_to_a_wrong_variant_nor_doubled_by_a_race(tmp_path):
    course = mixed_course(tmp_path / "course", "assignments: [{id: week, exercises: [drawn], attempts: 1}]")
    with Server(tmp_path, course) as server, ThreadPoolExecutor(6) as threads:
        practice = server.submit("ada", "drawn", "variant: practice\ndouble: 40\n")
        assert practice.status == 422 and "--student ada" in practice.json["error"]
        replies = threads.map(lambda n: server.submit("ada", "drawn", f"double: {n}"), range(6))
        assert sorted(reply.status for reply in replies) == [202, *[403] * 5]
        assert server.submit("ada", "sums", "x = 1").status == 404
