"""Two made-up notebook assignments. `master_forms` writes each for Otter and for nbgrader."""

from typing import NamedTuple


class Question(NamedTuple):
    """Each test is one expression, worth one point. `mistake` changes the solution to a wrong answer."""

    id: str
    prompt: str
    solution: str
    mistake: tuple[str, str]
    public: str
    hidden: str


class Assignment(NamedTuple):
    """The text among `parts` is code that students are given."""

    id: str
    parts: list[str | Question]

    @property
    def questions(self) -> list[Question]:
        return [part for part in self.parts if isinstance(part, Question)]


LIGHT = Assignment(
    "light",
    [
        "import math\n\nvisits = [12, 7, 30, 7, 18, 25, 3, 7, 41, 16]",
        Question(
            "mean",
            "Set `mean_visits` to the mean of `visits`.",
            "mean_visits = sum(visits) / len(visits)",
            (" / ", " // "),
            "3 < mean_visits < 41",
            "math.isclose(mean_visits, 16.6)",
        ),
        Question(
            "busy",
            "Set `busy` to the counts above 16, in rising order.",
            "busy = sorted(count for count in visits if count > 16)",
            (">", ">="),
            "isinstance(busy, list)",
            "busy == [18, 25, 30, 41]",
        ),
        "print(mean_visits, busy)",
        Question(
            "median",
            "Write `median(values)`.",
            "def median(values):\n"
            "    ordered = sorted(values)\n"
            "    middle = len(ordered) // 2\n"
            "    return (ordered[middle] + ordered[~middle]) / 2",
            ("~middle", "middle"),
            "median([3, 1, 2]) == 2",
            "[median(visits), median([5]), median([1, 2])] == [14, 5, 1.5]",
        ),
        Question(
            "tally",
            "Write `tally(text)`, which counts each word, whatever its case.",
            "def tally(text):\n"
            "    words = text.lower().split()\n"
            "    return {word: words.count(word) for word in words}",
            (".lower()", ""),
            "tally('to be or not to be')['be'] == 2",
            "tally('The cat the END') == {'the': 2, 'cat': 1, 'end': 1} and tally('') == {}",
        ),
    ],
)

HEAVY = Assignment(
    "heavy",
    [
        "%matplotlib inline\n"
        "import matplotlib.pyplot as plt\n"
        "import numpy as np\n"
        "import pandas as pd\n"
        "from sklearn.linear_model import LogisticRegression\n"
        "from sklearn.model_selection import train_test_split\n"
        "from sklearn.pipeline import make_pipeline\n"
        "from sklearn.preprocessing import StandardScaler",
        "rng = np.random.default_rng(7)\n"
        "members = pd.DataFrame({\n"
        "    'plan': rng.choice(['basic', 'plus', 'family'], 2000),\n"
        "    'months': rng.integers(1, 60, 2000),\n"
        "    'fee': rng.normal(40, 12, 2000).round(2),\n"
        "})\n"
        "members['left'] = rng.logistic(size=2000) < 0.08 * members['fee'] - 0.07 * members['months'] - 2\n"
        "members.head()",
        Question(
            "rates",
            "Set `rates` to the share of members who left, by plan.",
            "rates = members.groupby('plan')['left'].mean()",
            ("mean", "sum"),
            "isinstance(rates, pd.Series) and len(rates) == 3",
            "bool(np.isclose(rates['plus'], members.loc[members['plan'] == 'plus', 'left'].mean()))",
        ),
        "rates.plot.bar(ylabel='share who left')\nplt.show()",
        Question(
            "recent",
            "Write `recent(table, months)`: the rows of those who joined at most `months` ago.",
            "def recent(table, months):\n    return table[table['months'] <= months]",
            ("<=", "<"),
            "list(recent(members, 6).columns) == list(members.columns)",
            "int(recent(members, 12)['months'].max()) == 12",
        ),
        "plt.hist(recent(members, 12)['fee'], bins=20)\nplt.xlabel('fee')\nplt.show()",
        Question(
            "split",
            "Split `members` into `train` and `test`, with a quarter in `test`.",
            "train, test = train_test_split(members, test_size=0.25, random_state=0)",
            ("0.25", "0.75"),
            "len(train) + len(test) == 2000",
            "len(test) == 500 and not set(train.index) & set(test.index)",
        ),
        Question(
            "model",
            "Fit `model`, a logistic regression of `left` on scaled `months` and `fee`.",
            "model = make_pipeline(StandardScaler(), LogisticRegression())\n"
            "model.fit(train[['months', 'fee']], train['left'])",
            ("train['left']", "~train['left']"),
            "model.predict(test[['months', 'fee']]).shape == (len(test),)",
            "bool((model.predict(test[['months', 'fee']]) == test['left']).mean() > 0.7)",
        ),
        Question(
            "risk",
            "Set `risk` to each test member's probability of leaving, and plot it against `months`.",
            "risk = model.predict_proba(test[['months', 'fee']])[:, 1]\n"
            "plt.scatter(test['months'], risk, s=4)\n"
            "plt.show()",
            (":, 1", ":, 0"),
            "risk.shape == (len(test),)",
            "bool(np.corrcoef(risk, test['months'])[0, 1] < -0.5)",
        ),
    ],
)
