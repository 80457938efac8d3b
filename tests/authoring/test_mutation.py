from support import grader, write


def test_survivors_are_listed_with_their_effect_and_loops_are_killed(tmp_path):
    files = {
        "exercises/shop/exercise.yaml": "title: Shop\nfile: shop.py\nlimits: {cpu_seconds: 500}",
        "exercises/shop/shop.py": "def price(n):\n    pass\ndef boxes(n):\n    pass\n",
        "solutions/shop/shop.py": """
            def price(n):
                return n * 2.5 if n < 100 else n

            def boxes(n):
                while n > 12:
                    n -= 12
                return n
        """,
        "solutions/shop/test_shop.py": """
            import shop

            def test_price():
                assert 9 < shop.price(4) < 12

            def test_boxes():
                assert [shop.boxes(n) for n in (12, 13, 30)] == [12, 1, 6]
        """,
    }
    run = grader("verify", "--mutate", cwd=write(tmp_path, files))
    assert run.returncode == 0, run.stdout
    output = " ".join(run.stdout.split())
    assert "the suite noticed 5 of 8 changes" in output
    assert "shop.py, line 2: not noticed, and no answer changed on the suite's inputs. - n < 100 + n <= 100" in output
    assert "though price(4) gave 11.0, where the reference gives 10.0. - 2.5 + 2.75" in output
    assert "line 6" not in output
