"""`grade --cluster` on a real scheduler and two worker processes, on loopback."""

import json
import os
import subprocess
import sys

from support import GRADER, HALF_RIGHT, RIGHT, grader, tiny_course, wait_for, write


def start(module, *args, temp):
    command = [
        sys.executable,
        "-m",
        f"distributed.cli.{module}",
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        *args,
    ]
    temp.mkdir()
    return subprocess.Popen(command, cwd=temp, env={**os.environ, "TMPDIR": str(temp)}, stderr=subprocess.DEVNULL)


def test_scores_equal_a_local_run_though_a_worker_is_killed(tmp_path):
    course = tiny_course(tmp_path / "course")
    thief = f"exec(open({str(course / 'solutions/sums/sums.py')!r}).read())"
    slow = "import time\ntime.sleep(0.15)\n"
    write(
        tmp_path,
        {f"class/s{n}/sums.py": f"{slow}{[RIGHT, HALF_RIGHT, thief][n % 3]}\n# {n}" for n in range(24)},
    )
    grade = ["grade", tmp_path / "class", "--course", course, "--out"]
    contact = tmp_path / "scheduler.json"
    shared = ["--scheduler-file", str(contact), "--dashboard-address", "127.0.0.1:0"]
    cluster = [start("dask_scheduler", "--port", "0", *shared, temp=tmp_path / "scheduler")]
    try:
        cluster += [start("dask_worker", "--nthreads", "1", "--no-nanny", *shared, temp=tmp_path / w) for w in "ab"]
        assert grader(*grade, tmp_path / "local").returncode == 0
        wait_for(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        cluster.append(run := subprocess.Popen([*GRADER, *grade, tmp_path / "spread", "--cluster", address]))
        wait_for(lambda: any(tmp_path.glob("a/grader-*/*/sums.py")))
        cluster[1].kill()
        assert run.wait(120) == 0
    finally:
        for process in cluster:
            process.kill()
            process.wait()
    local, spread = (json.loads((tmp_path / out / "results.json").read_text()) for out in ("local", "spread"))
    assert spread == local
    assert sorted({result["score"] for result in spread}) == [0, 2, 5]
