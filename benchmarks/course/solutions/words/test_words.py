import unittest

from words import commonest, split


class Words(unittest.TestCase):
    def test_split(self):
        self.assertEqual(split("one two"), ["one", "two"])

    def test_case(self):
        self.assertEqual(split("One"), ["one"])

    def test_punctuation(self):
        self.assertEqual(split("yes, no!"), ["yes", "no"])

    def test_nothing(self):
        self.assertEqual(split(""), [])

    def test_commonest(self):
        self.assertEqual(commonest("a b b"), "b")

    def test_no_words(self):
        with self.assertRaises(ValueError):
            commonest("")
