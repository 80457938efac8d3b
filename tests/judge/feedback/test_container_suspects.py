"""Slips with keys, indexes and lists, and others that a trial proves, each made by one made-up student."""

import pytest
from support import failed_tasks

HEAD = "import numpy as np\nimport pandas as pd\nimport statsmodels.api as sm\nfrom scipy.stats import norm\n"
HEAD += "\ndef grow(values):\n    values.append(2)\n"
LABELS = 'pd.DataFrame({"v": values, "paid": ["Yes", "N" + "o", "Yes"]})'
# The body of a right function of `values`, a part of it, what the student has in its place, and the cause.
CASES = [
    ("out = {}\nfor name in 'ab':\n    out[name] = values[0]\nreturn out", "[name]", "['name']", "quoted_name"),
    (f"key = 'v'\nreturn int({LABELS}[key].sum())", "[key]", ".key", "dot_for_brackets"),
    ("return {0: values[0], 1: values[1]}", "{0: values[0], 1:", "{'0': values[0], '1':", "text_for_number"),
    (
        "return pd.Series(values, ['Intercept', 'a', 'b'])['Intercept'] / 7",
        ")['Intercept']",
        ")['const']",
        "intercept_name",
    ),
    ("return np.array([values, values[::-1]])[:, 1].tolist()", "[:, 1]", "[:][1]", "row_for_column"),
    ("n = values[0]\nreturn pd.Series(values).loc[:n - 1].tolist()", ":n - 1", ":n", "loc_takes_the_end"),
    (
        "return np.linspace(0, 1, values[1] + 1).tolist()",
        "linspace(0, 1, values[1] + 1)",
        "arange(0, 1, 1 / values[1])",
        "end_left_out",
    ),
    ("out = []\nfor v in values:\n    out.append('low')\nreturn out", ".append('low')", " += 'low'", "letters_added"),
    ("x = list(values)\nreturn np.std(x + [9])", "list(", "np.array(", "added_not_appended"),
    (
        "for v in list(values):\n    if v < 5:\n        values.remove(v)\nreturn values",
        "list(values)",
        "values",
        "changed_while_looping",
    ),
    ("out = {}\nout['a'] = values[1]\nout['b'] = values[2]\nreturn sum(out.values()) / 7", "'b'", "'a'", "overwritten"),
    (
        "out = []\nfor v in values:\n"
        "    if v > 5:\n        out.append(1)\n    else:\n        out.append(0)\nreturn out",
        "    else:\n    ",
        "else:\n",
        "wrong_indent",
    ),
    (
        "x, out = np.array(values), []\nfor t in (2, 5, 3):\n"
        "    flags = x >= t\n    out.append(int(flags.sum()))\nreturn out",
        "flags",
        "x",
        "overwritten_in_loop",
    ),
    (f"return [1 if v == 'Yes' else 0 for v in {LABELS}['paid']]", " == 'Yes'", "", "text_as_condition"),
    (
        "return [a == 'x' and b == 'x' for a, b in ('xx', 'yx', 'xy')][:len(values)]",
        "a == 'x' and",
        "a and",
        "half_a_comparison",
    ),
    ("return [max(2, min(5, v)) for v in values]", "max(2, min(", "min(2, max(", "swapped"),
    (
        "try:\n    raise ValueError\nexcept ValueError:\n    return values\nreturn []",
        "raise ValueError",
        "ValueError()",
        "not_raised",
    ),
    ("return [v < 2 or v > 5 for v in values]", "v < 2 or v > 5", "2 > v > 5", "and_for_or"),
    (
        "a = values[:2]\nb = values\nx = sum(a) / len(a)\ny = sum(b) / len(b)\nreturn x / y",
        "len(b)",
        "len(a)",
        "wrong_variable",
    ),
    (
        "out = [0, 0]\nfor v in values:\n    for n in (0, 1):\n        out[n] += v / (n + 6)\nreturn out",
        "+=",
        "=",
        "overwritten_in_loop",
    ),
    (
        "x = np.array(values)\nout = np.zeros(3)\nout[0] = np.divide(x[0], 7)\nout[1:] = 0\nreturn out.tolist()",
        "np.zeros(3)",
        "x.copy()",
        "whole_number_array",
    ),
    (
        f"paid = {LABELS}['paid']\nreturn (paid == 'No').sum() / 7",
        "(paid == 'No').sum()",
        "paid.value_counts().iloc[0]",
        "label_by_position",
    ),
    (f"return [v != 'Yes' for v in {LABELS}['paid'].tolist()]", "!= 'Yes'", "== 'no'", "wrong_case"),
    (
        "out = []\nfor v in values:\n    total = 0\n    while v > 0:\n        total += v\n        v -= 2\n"
        "    out.append(total)\nreturn out",
        "out = []\nfor v in values:\n    total = 0",
        "total = 0\nout = []\nfor v in values:",
        "not_reset",
    ),
    (
        "a, b = pd.Series(values), pd.Series(values, [2, 1, 0])\nreturn sum(x * y for x, y in zip(a, b))",
        "sum(x * y for x, y in zip(a, b))",
        "(pd.Series(a) * pd.Series(b)).sum()",
        "indexes_differ",
    ),
    (
        "t = pd.DataFrame({'v': values})\nt['a'] = t['v'] - 2\nt['b'] = t['a'].abs().pow(3)\nreturn t['b'].mean()",
        "t['b'].mean",
        "t['a'].mean",
        "value_never_used",
    ),
    ("x = np.array(values, float)\ny = np.zeros(3)\ny[:] = x / 2\nreturn x @ y", "np.zeros(3)", "x", "shared_object"),
    ("out = {}\nout['a'] = values[1]\nout['b'] = values[2]\nreturn out", "[2]", "[1]", "wrong_index"),
    ("return [v for v in values if v > 1 and v <= 4]", "> 1 and v <=", ">= 1 and v <", "boundary"),
    (f"table = {LABELS}\nreturn table['v'].sum() / table.shape[0]", "shape[0]", "size", "cells_for_rows"),
    ("return [norm.cdf(v / 9) for v in values]", "cdf", "pdf", "wrong_function"),
    ("return [v / 7 for v in values]", "return", "if 1 in values:\n    return [0, 0, 0]\nreturn", "extra_step"),
    ("return [len(word) / values[2] for word in ['ab', 'cde']]", "'ab', ", "'ab' ", "missing_comma"),
    (
        "big = values[1:]\nreturn sum(values) / len(values), sum(big) / len(big)",
        "n(big)",
        "n(values)",
        "wrong_variable",
    ),
    (
        "v = np.array(values)\nreturn np.select([v < 2, v < 5], [1.5, 2.5], 9).tolist()",
        "[v < 2, v < 5], [1.5, 2.5]",
        "[v < 5, v < 2], [2.5, 1.5]",
        "branch_order",
    ),
    ("return values[0] / 7, values[1] / 9", "[0] / 7, values[1]", "[1] / 7, values[2]", "off_by_one"),
    (
        "t = pd.Series(values, [*'abc'])\nw = t[['a', 'b', 'c']].values\nreturn w @ t[['a', 'b', 'c']].values / 7",
        "@ t[['a', 'b', 'c']]",
        "@ t[['c', 'a', 'b']]",
        "wrong_order",
    ),
    ("return np.sum(np.array(values) == 4) / 7", "np.array(values)", "values", "list_for_array"),
    ("out = []\nfor n in [3, 9]:\n    out.append(values[2] / n)\nreturn out", "/ n", "/ 9", "fixed_value"),
    (
        "a = sum(v * v for v in values) / len('ab')\nb = sum(v * v for v in values) / len('abc')\nreturn a, b, 'abc'",
        "len('abc')",
        "len('ab')",
        "wrong_column",
    ),
    (
        "t = pd.DataFrame({'id': values})\nreturn t['id'].tolist()",
        "t['id'].tolist",
        "t.index.tolist",
        "index_for_column",
    ),
    (
        "v = np.array(values)\nhigh, odd = v > 5, v % 2\nreturn np.sum(~high & (odd == 0)) / 7",
        "(odd == 0)",
        "odd == 0",
        "conditions_need_brackets",
    ),
    ("return [(v > 2) == (v > 5) for v in values]", "(v > 2)", "v > 2", "missing_brackets"),
    ("v = np.array(values)\nw = v[::-1]\nreturn (v == w).mean()", "(v == w)", "v == w", "missing_brackets"),
    (
        "t = pd.Series(values)\na, b = t[:1], t[1:]\nreturn a.mean() - b.mean()",
        "a.mean() - b.mean()",
        "(a - b).mean()",
        "indexes_differ",
    ),
    (
        "for v in np.sort(values)[::-1]:\n    if v < 5:\n        return v\nreturn 0",
        "[::-1]",
        "",
        "wrong_order",
    ),
    (
        "fit = pd.DataFrame({'bse': values})\nreturn dict(zip('ab', fit.bse[1:]))",
        "fit.bse[1:]",
        "fit.bse",
        "off_by_one",
    ),
    (
        "try:\n    raise ValueError('no')\nexcept ValueError:\n    return values",
        "ValueError('no')",
        "'no'",
        "raised_text",
    ),
    (
        "fit = sm.Logit([0, 1, 0], values).fit(disp=0)\nreturn fit.predict().tolist()",
        "predict()",
        "fittedvalues",
        "log_odds_for_probability",
    ),
    (
        "low, high = values[1:]\nreturn {'low': low / sum(values), 'high': high / sum(values)}",
        "high / sum(values)",
        "high",
        "missing_step",
    ),
    ("start, step = values[1:]\nreturn [start + step * n for n in (2, 3)]", "start + ", "", "missing_step"),
    (
        "return (np.array(values) >= 4).astype(int).tolist()",
        "(np.array(values) >= 4)",
        "np.array(values) >= 4.0",
        "missing_brackets",
    ),
    ("for v in values:\n    if v / 10 > 0.5:\n        return v / 3", "v / 10", "v // 10", "floor_division"),
    (
        "out = []\nfor v in values:\n    if v == 4:\n        continue\n    out.append(v)\nreturn out",
        "continue",
        "break",
        "wrong_keyword",
    ),
    (
        "return sorted(values, reverse=True)[:2]",
        "values, reverse=True)[:2]",
        "values[:2], reverse=True)",
        "wrong_nesting",
    ),
    ("t = pd.DataFrame({'v': values})[::-1]\nreturn t['v'].iloc[0] / 9", ".iloc", "", "labels_for_positions"),
    ("s = pd.Series(values)\nreturn list(s[s > 2].index)", "s[s > 2]", "(s > 2)", "missing_filter"),
    ("n = values[2]\nreturn np.round(np.exp(n), 3)", "exp(n)", "exp(1 / n)", "upside_down"),
    ("cut = values[1]\nreturn [v / 9 >= 0.5 for v in values] * cut", "0.5", "cut", "wrong_limit"),
    ("n = len(values) - 1\nreturn [v / 7 for v in values[:n]]", "[:n]", "[n]", "item_for_slice"),
    (
        "c = np.array(values) / 7\nreturn {'a': c[0], 'b': c[1], 'c': c[2]}",
        "'a': c[0], 'b': c[1], 'c': c[2]",
        "'c': c[0], 'a': c[1], 'b': c[2]",
        "wrong_order",
    ),
    ("grow(values)\nreturn values", "grow(values)", "grow", "method_not_called"),
    (
        "out = []\nfor v in values:\n    w = f'n{v}'\n    out.append(w)\nreturn out",
        ".append(w)",
        " += w",
        "letters_added",
    ),
    ("return (np.array(values) / 7)[::-1].tolist()[1:]", "[::-1]", "[:-1]", "wrong_order"),
    ("x = np.array(values) / 7\nreturn (x**2).sum() + 0.3", "(x**2).sum()", "x.sum() ** 2", "wrong_nesting"),
    ("x = np.array(values)\nm = (x > 2) & (x < 9)\nreturn m.sum() / 7", "m.sum()", "len(m)", "counts_every_row"),
    ("return (np.array(values) / 7)[1:].tolist()", "[1:]", "[:-1]", "wrong_index"),
    (f"return {LABELS}.drop(columns=['paid']).to_numpy().ravel().tolist()", "columns=", "", "rows_for_columns"),
    ("return [0.3 if np.isnan(v) else v for v in [*values, np.nan]]", "np.isnan(v)", "v is None", "none_for_nan"),
    (
        "H = np.array([values[:2], [3, 1.5]])\nreturn (np.linalg.inv(H) @ values[1:]).tolist()",
        "np.linalg.inv(H)",
        "(1 / H)",
        "not_the_inverse",
    ),
    (
        "try:\n    return 2 / (values[0] - 1)\nexcept ZeroDivisionError:\n    return values[2] / 9",
        "ZeroDivisionError",
        "ValueError",
        "wrong_exception_caught",
    ),
    (
        "t = pd.DataFrame(dict(y=[*values, 2, 9], a=[1, 2, 4, 3, 7], b=[5, 1, 2, 2, 3]))\n"
        "return sm.formula.ols('y ~ a + b', t).fit().fittedvalues.tolist()",
        "a + b",
        "a",
        "missing_term",
    ),
    (
        "from sklearn import linear_model\nfrom sklearn.preprocessing import StandardScaler\n"
        "scaler = StandardScaler()\n"
        "model = linear_model.LinearRegression().fit(scaler.fit_transform([[1], [2], [6]]), values)\n"
        "slope = model.coef_[0] / scaler.scale_[0]\nreturn model.intercept_ - slope * scaler.mean_[0], slope",
        " - slope * scaler.mean_[0]",
        "",
        "intercept_at_the_mean",
    ),
    ("z = values[0] / 7 + values[1] + values[2]\nreturn z", " + values[2]", "\n+ values[2]", "broken_line"),
    (
        "import random\nrandom.seed(values[0])\nreturn random.random()",
        "random.seed",
        "random.Random",
        "not_seeded",
    ),
    (
        "out = []\nfor v in values:\n    a = 0\n    b = 0\n    for w in values:\n        a += v\n"
        "        b += w * v * v\n    out.append(a / (b + 1))\nreturn out",
        "for v in values:\n    a = 0\n    b = 0\n",
        "a = 0\nb = 0\nfor v in values:\n",
        "not_reset",
    ),
    (
        "t = 0\nfor v in values:\n    if v > 2:\n        if v > 5:\n            t += v\n"
        "    else:\n        t += v / 7\nreturn t",
        "    else:\n        t += v / 7",
        "        else:\n            t += v / 7",
        "wrong_indent",
    ),
    (
        "t = 0\nfor v in values:\n    if v > 2:\n        t += v / 7\nreturn t",
        "t += v / 7",
        "t = v / 7",
        "overwritten_in_loop",
    ),
    (
        "w = 1\nfor v in values:\n    g = w / v\n    w = w - g / 7\nreturn w",
        "    w = w - g",
        "w = w - g",
        "append_after_loop",
    ),
    (
        "n = 0\nfor row in [[3], [5]]:\n    n += row[0]\nreturn n / 7 + values[0]",
        "row in [[3], [5]]:\n    n += row[0]",
        "values in [[3], [5]]:\n    n += values[0]",
        "argument_replaced",
    ),
    ("return [1 / (1 + np.exp(-v)) * v for v in values]", "exp(-v)", "exp(v)", "sigmoid_mirrored"),
    ("return sum(v / 7 for v in values) / len(values)", "len(values)", "40", "wrong_constant"),
    (
        "t = pd.DataFrame({'a': values, 'b': [9, 2, 5]})\nt['c'] = t['a'] * t['b']\nt = t[t['c'] > 0]\n"
        "return list(t.sort_values('c')['a'] / 7)",
        "values('c')",
        "values('b')",
        "wrong_column",
    ),
    (
        "t = pd.DataFrame({'v': values, 'g': pd.Categorical(list('aab'), list('abc'))})\n"
        "return list(t.groupby('g', observed=True)['v'].sum())",
        "True",
        "False",
        "empty_groups_kept",
    ),
    (
        f"return list(np.where({LABELS}['paid'] == 'Yes', 1, 0) * 1.5)",
        f"np.where({LABELS}['paid'] == 'Yes', 1, 0)",
        f"pd.factorize({LABELS}['paid'])[0]",
        "label_by_position",
    ),
    ("import math\nreturn math.log(values[2])", "[2])", "[2], 2)", "wrong_logarithm"),
    ("return float(np.nanmedian([*values, np.nan])) / 7", "nanmedian", "median", "not_a_number"),
    ("return pd.Series(values).reindex([0, 5], fill_value=0).tolist()", "value=0", "value=1", "wrong_setting"),
    ("for v in np.sort(values)[::-1]:\n    if v > 2:\n        return float(v) / 9", "[::-1]", "", "wrong_order"),
    ("a = np.array(values)\nreturn int((a == 4).sum())", "np.array(values)", "values", "list_for_array"),
    (
        "fit = sm.OLS([1, 3, 2], sm.add_constant(values)).fit()\nreturn [fit.bse[i + 1] for i in range(1)]",
        "i + 1",
        "i",
        "off_by_one",
    ),
    ("z = values[0] / 3\nz += values[1] / 7\nreturn z", "+=", "=", "overwritten"),
    (
        "z = 0\nfor v in values:\n    if v > 2:\n        z -= v / 3\n    else:\n        z -= v / 7\nreturn z",
        "-= v / 7",
        "+= v / 7",
        "flipped_sign",
    ),
    (
        "t = np.zeros((3, 3))\nfor a in range(3):\n    for b in range(3):\n"
        "        t[a, b] = values[a] / values[b]\nreturn t.ravel().tolist()",
        "values[b]",
        "values[a]",
        "wrong_variable",
    ),
    (
        "s, t = pd.Series(['p', 'q', 'q']), {}\nt['p'] = (s == 'p').mean()\nt['q'] = (s == 'q').mean()\nreturn t",
        "== 'q'",
        "== 'p'",
        "wrong_column",
    ),
    (
        "tn, fp, fn, tp = np.array([[9, 3], values[1:]]).ravel()\nreturn tp / fp",
        "tn, fp, fn, tp",
        "tp, fp, fn, tn",
        "wrong_order",
    ),
    ("rows, cols = np.ones((values[2], 3)).shape\nreturn 2.2 / rows", "rows, cols", "cols, rows", "wrong_order"),
    ("s = {'No': values[0] / 8, 'Yes': values[2] / 8}\nreturn [s['No'], s['Yes']]", ", s[", ", 1 - s[", "extra_step"),
    ("out = {}\nfor v in values:\n    out[v] = v / 7\nreturn out", "out[v]", "out", "overwritten_in_loop"),
    ("t = values[:]\nfor i in range(2):\n    t[i] /= 7\nreturn t", "range(2)", "range(1)", "off_by_one"),
    ("a, b = values[1] / 3, values[2] / 9\nreturn a + b * values[2]", "b * ", "b + ", "wrong_operator"),
    ("big = np.where(np.array(values) > 2)[0]\nreturn len(big) / 7", "2)[0]", "2)", "missing_index"),
    (
        "b = np.full(3, 'low', dtype=object)\nb[values[0]] = 'high'\nreturn list(b)",
        ", dtype=object",
        "",
        "text_cut_short",
    ),
    (f"return ({LABELS}['paid'] == 'Yes').tolist()", " == 'Yes'", ".astype(bool)", "text_as_condition"),
    (
        "from sklearn.linear_model import Ridge\na = Ridge().fit([[1], [2], [3]], values)\nb = Ridge()\n"
        "b.fit([[1], [2], [9]], values)\nreturn a.coef_[0] - b.coef_[0]",
        "b = Ridge()",
        "b = a",
        "shared_object",
    ),
    (
        "real, a, b = values\nout = {}\nout['a'] = pow(real / 3, a)\nout['b'] = pow(real / 3, b)\nreturn out",
        "real / 3, b",
        "a / 3, b",
        "wrong_variable",
    ),
    (
        "n = {'a': 0, 'b': 0}\nfor v in values:\n"
        "    if v > 2:\n        n['a'] += v\n    else:\n        n['b'] += v\nreturn n",
        "n['b']",
        "n['a']",
        "wrong_column",
    ),
    (
        "t = pd.DataFrame({'v': values, 'k': [0, 1, 1], 'm': [0, 0, 1]})\nhigh = t[t['k'] == 1]\nlow = t[t['k'] == 0]\n"
        "return high['v'].mean() / 7 - low['v'].mean()",
        "'k'] == 0",
        "'m'] == 0",
        "wrong_column",
    ),
    (
        "from sklearn.linear_model import Ridge\nX = pd.get_dummies(pd.Series(['a', 'b', 'c']))\n"
        "new = pd.get_dummies(pd.Series(['b']))\nnew = new.reindex(columns=X.columns, fill_value=0)\n"
        "return Ridge().fit(X, values).predict(new).tolist()",
        "new = new.reindex(columns=X.columns, fill_value=0)\n",
        "",
        "dummies_differ",
    ),
    (
        "area, last = 0, 0\nfor v in values:\n    area += (v - last) / (v + 2)\n    last = v\nreturn area",
        "\n    last = v",
        "",
        "previous_not_updated",
    ),
    (
        "x = np.arange(40)\nlow, odd = x < values[2], x % 2 == 1\nhigh = x > 3\nreturn (high & odd).sum() / low.sum()",
        "high & odd",
        "high == odd",
        "equal_for_and",
    ),
    (
        "from sklearn.model_selection import KFold\nreturn [b.mean() / 7 for a, b in KFold(3).split(values * 5)]",
        "KFold(3)",
        "KFold(3, shuffle=True, random_state=1)",
        "wrong_setting",
    ),
    ("keep = np.ones(3)\nkeep[1] = 0\nreturn keep @ values / 7", "] = 0", "] == 0", "comparison_for_assignment"),
    (
        "X = np.array([values, values[::-1]]).T\nreturn (X.T @ values / len(values)).tolist()",
        "(X.T @ values / len(values))",
        "np.mean(X.T @ values)",
        "mean_of_columns",
    ),
    ("z = norm.ppf((1 + 0.9) / 2)\nreturn [values[1] - z, values[1] + z]", "1 + 0.9", "1 - 0.9", "lower_tail"),
    (
        "odds = values[0] * np.inf\nif odds == np.inf:\n    return 1.0\nreturn odds / (1 + odds)",
        "== np.inf",
        "== 'inf'",
        "text_for_number",
    ),
    (
        "from sklearn.linear_model import LogisticRegression as L\nX = np.c_[values, [3, 1, 2], [0, 5, 2]]\n"
        "alone = L().fit(X[:, 2:], [0, 1, 1]).coef_[0][0]\nboth = L().fit(X, [0, 1, 1]).coef_[0][2]\n"
        "return [alone, both]",
        "[0][2]",
        "[0][0]",
        "wrong_index",
    ),
    (
        "def flags(t):\n    t = t.copy()\n    t['paid'] = t['paid'] == 'Yes'\n    return t\n"
        f"t = {LABELS}\nreturn [flags(t)['paid'].mean(), flags(t)['paid'].sum()]",
        "    t = t.copy()\n",
        "",
        "shared_object",
    ),
    (
        "low = high = 0\nfor v in values:\n    if v < 2:\n        low += v\n    elif v > 5:\n        high += v\n"
        "return [low, high / 3]",
        "elif v > 5",
        "else",
        "else_for_elif",
    ),
    ("return [values[0], sum(np.sqrt(values)) / 1000]", "sum(np.sqrt(values)) / 1000", "5.64575", "wrong_units"),
    (
        "import matplotlib.pyplot as plt\nx = np.array(values)\ny = x / 7\nreturn plt.plot(x, y)[0].get_xdata().sum()",
        "(x, y)",
        "(y)",
        "x_left_out",
    ),
    ("return np.exp(0.2 + values[1] / 9 * values[2])", " * values[2])", ") * values[2]", "wrong_nesting"),
    ("return np.sqrt(np.square(values).sum()) / 7", "(values).sum())", "(values)).sum()", "wrong_nesting"),
    ("x = np.array(values)\nodd = x % 2\nreturn ((1 - odd) * x).sum() / 7", "(1 - odd)", "~odd", "tilde_on_numbers"),
    (
        "x = np.array(values) / 3\ny = np.minimum(x, 2)\ny = np.maximum(y, 1)\nreturn y.sum()",
        "(y, 1",
        "(x, 1",
        "overwritten",
    ),
    ("x = values[:]\nfor i, v in enumerate(x):\n    x[i] = v / 7\nreturn x", "x[i] =", "v =", "loop_variable_assigned"),
    ("return {f'n{v}': v / 7 for v in values}", "f'n", "'n", "missing_f"),
    (
        "pairs = list(zip(values, values))\nreturn [len([*pairs]), len([*pairs])]",
        "list(zip(values, values))",
        "zip(values, values)",
        "iterator_used_up",
    ),
    ("import math\nreturn math.log(values[1] / values[2])", " / ", ", ", "wrong_logarithm"),
    ("x = np.array(values) / 7\nreturn np.sum(np.outer(x, x))", "outer(x, x)", "dot(x, x.T)", "inner_for_outer"),
    (
        "a = b = 0\nfor v in values:\n    if v > 2:\n        if v > 5:\n            a += v\n"
        "        else:\n            b += v / 7\nreturn [a, b]",
        "        else:\n            b",
        "    else:\n        b",
        "wrong_indent",
    ),
    (
        "n = big = 0\nfor v in values:\n    if v > 5:\n        big += v\n    n += v\nreturn [big / n, n / 7]",
        "    n += v",
        "    else:\n        n += v",
        "needless_else",
    ),
    ("x = np.array(values)\nbig = x > 2\nreturn x[big].mean()", "x[big]", "(x * big)", "missing_filter"),
    (
        "xs = []\nfor v in values:\n    if v > 2:\n        xs.append(1)\n    else:\n        xs.append(0)\nreturn xs",
        "else:\n        ",
        "",
        "missing_else",
    ),
    ("return sorted(values * 2)[0:3]", "0:3", "1:4", "off_by_one"),
    ("at = 1\nsize = 2\nreturn values[at : at + size]", "at + size", "size", "length_for_end"),
    ("n = 2\nreturn np.mean(np.array(values)[:n]) / 7", "[:n]", "[n]", "item_for_slice"),
    ("return np.maximum(np.array(values) - 3, 0).sum() / 7", "maximum", "max", "wrong_function"),
    ("return np.percentile(values, 25) / 7", "25", "0.25", "fraction_for_percent"),
    ("return round(sum(values) / 7, 2)", "7, 2)", "7), 2", "wrong_nesting"),
    ("big = np.array(values) > 2\nreturn (~big).sum() / 7", "(~big)", "~big", "missing_brackets"),
    ("return len(np.where(np.array(values) > 2)[0]) / 7", "[0]", "", "length_for_value"),
    ("return pd.Timedelta(hours=9 * values[2]).total_seconds() / 7", "total_seconds()", "seconds", "wrong_function"),
    ("return str(values[2]) + ':' + str(values[1]).zfill(2)", ".zfill(2)", "", "wrong_format"),
    (
        "t = pd.DataFrame({'v': values})\nt.loc[t.v > 2, 'v'] = 0\nreturn t.v.sum() / 7",
        ".loc[t.v > 2, 'v']",
        "[t.v > 2]['v']",
        "set_on_a_copy",
    ),
    (
        "a = np.array(values, 'uint8')\nreturn (a.astype(float) - 3).mean() / 7",
        "(a.astype(float) - 3)",
        "(a - 3).astype(float)",
        "converted_too_late",
    ),
    (
        "out = {}\nfor v in values:\n    out[v % 2] = out.get(v % 2, 0) + v\nreturn out",
        "out.get(v % 2, 0) + ",
        "",
        "overwritten_in_loop",
    ),
    (
        "np.random.seed(1)\nout = []\nfor v in values:\n    out.append(np.random.random())\nreturn out",
        "np.random.seed(1)\nout = []\nfor v in values:\n",
        "out = []\nfor v in values:\n    np.random.seed(1)\n",
        "seeded_in_loop",
    ),
]


def function(number, body):
    return f"\ndef f{number}(values):\n" + "".join(f"    {line}\n" for line in body.split("\n"))


def answer(faulty=None):
    bodies = (body.replace(right, wrong) if n == faulty else body for n, (body, right, wrong, _) in enumerate(CASES))
    return HEAD + "".join(function(n, body) for n, body in enumerate(bodies))


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    root, numbers = tmp_path_factory.mktemp("containers"), range(len(CASES))
    test = '@pytest.mark.task("f{0}")\ndef test_{0}(reference):\n    assert work.f{0}([1, 4, 7]) == {1}\n'
    tests = "".join(test.format(n, f"pytest.approx(reference.f{n}([1, 4, 7]))") for n in numbers)
    suite = f"import pytest\nimport work\n{tests}"
    return failed_tasks(root, [f"f{n}" for n in numbers], answer(), suite, map(answer, numbers))


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case[3] for case in CASES])
def test_cause(failed, number):
    (task,) = failed[f"s{number}"]
    assert task.get("cause", "") == CASES[number][3], task["feedback"]


def one_failure(root, right, wrong):
    """Of a function that makes a table of `values`."""
    suite = "import pytest, work\nfrom grader.testing import expect\n@pytest.mark.task('f0')\n"
    suite += "def test_it(reference):\n    expect(work.f0([1, 4, 7]), reference.f0([1, 4, 7]))\n"
    right, wrong = (f"import pandas as pd\n{function(0, body)}" for body in (right, wrong))
    return failed_tasks(root, ["f0"], right, suite, [wrong])["s0"][0]


def test_the_order_of_columns_hides_no_cause(tmp_path):
    table = "t = pd.DataFrame({'a': values})\nt['b'] = t['a'] * 3.3\nreturn t"
    task = one_failure(tmp_path, table, table.replace("* 3.3", "+ 3.3") + "[['b', 'a']]")
    assert task["cause"] == "wrong_operator", task["feedback"]


def test_an_errors_usual_fix_gives_way_to_the_real_one(tmp_path):
    body = "t = pd.DataFrame({'a': values})\nu = t.rename(columns={'a': 'b'})\nreturn u['b'] / 7"
    task = one_failure(tmp_path, body, body.replace("u['b']", "t['b']"))
    assert "no column or key called 'b'.\n" in task["feedback"] and "spelling" not in task["feedback"]
    assert task["cause"] == "wrong_variable"


def test_flags_that_differ_here_and_there_are_not_called_opposites(tmp_path):
    task = one_failure(tmp_path, "return [int(v < values[2]) for v in range(9)]", "return [0] * 6 + values[:1] * 3")
    assert "cause" not in task, task["feedback"]


def test_of_two_steps_too_many_neither_is_blamed_alone(tmp_path):
    body = "s = pd.Series(values) / 9\nreturn pd.Series.sum(s)"
    task = one_failure(tmp_path, body, body.replace("sum(s)", "sum((s >= 0.5).astype(int))"))
    assert "`s` is enough" in task["feedback"]


def test_two_changes_that_mend_one_fault_are_both_shown(tmp_path):
    right = "return (values[0] + values[1]) / 7"
    wrong = (
        "last = 2\ntotal = 0\nfor i, v in enumerate(values):\n    if i <= last:\n        total += v / 7\nreturn total"
    )
    task = one_failure(tmp_path, right, wrong)
    assert task["cause"] == "one_of_two" and "`<=` takes in" in task["feedback"], task["feedback"]


def test_a_loop_that_runs_too_long_is_not_blamed_on_its_start(tmp_path):
    step = "    total = total / 3 + values[1] / 7\n"
    right = f"total = 1.5\nfor _ in range(len(values)):\n{step}return total"
    wrong = f"total = 1.5\ndone = 0\nwhile done <= len(values):\n{step}    done += 1\nreturn total"
    task = one_failure(tmp_path, right, wrong)
    assert "one round too many. It counts from `done = 0`." in task["feedback"], task["feedback"]


def test_a_test_that_only_steers_round_a_faulty_branch_is_not_blamed(tmp_path):
    body = "import math\nz = -values[1] / 3\nif z >= 0:\n    return 1 / (1 + math.exp(-z))\n"
    body += "else:\n    e = {}\n    return e / (1 + e)"
    task = one_failure(tmp_path, body.format("math.exp(z)"), body.format("1 + z + z * z / 2 + z * z * z / 6"))
    assert "z >= 0" not in task["feedback"], task["feedback"]


def test_a_table_is_screened_against_an_array(tmp_path):
    right = "t = pd.DataFrame({'a': values, 'b': [2, 3, 9]})\nreturn ((t - t.mean()) / t.std()).to_numpy()"
    wrong = "t = pd.DataFrame({'a': values, 'b': [2, 3, 9]})\nfor c in 'ab':\n    m, s = t[c].mean(), t[c].std()\n"
    task = one_failure(tmp_path, right, wrong + "    t[c] = t[c] - m / s\nreturn t")
    assert task["cause"] == "missing_brackets", task["feedback"]


def test_a_faulty_helper_gives_a_choice_between_labels_no_name_of_its_own(tmp_path):
    right = "def gap(v):\n    return v[1] / 7 - v[0]\ndef size(v):\n    return gap(v)\n"
    right += "def side(v):\n    return 'up' if gap(v) > 0 else 'down'\n"
    suite = "import pytest, work\n" + "".join(
        f"@pytest.mark.task('{name}')\ndef test_{name}(reference):\n    for v in [1, 30], [9, 2]:\n"
        f"        assert work.{name}(v) == reference.{name}(v)\n"
        for name in ("size", "side")
    )
    backwards = "def side(v):\n    return 'up' if gap(v) < 0 else 'down'\n"
    given = {"solutions/work/mistakes/backwards.py": f'"""Your comparison is backwards."""\n{backwards}'}
    answers = [right.replace("v[1] / 7 - v[0]", "v[0] - v[1] / 7"), right.replace("> 0", "< 0")]
    failed = failed_tasks(tmp_path, ["size", "side"], right, suite, answers, given)
    assert not failed["s0"][1]["mistake"] and "shares `gap` with `size`" in failed["s0"][1]["feedback"]
    assert failed["s1"][0]["mistake"] == "backwards"


def test_of_two_like_lines_only_the_faulty_one_is_blamed(tmp_path):
    guarded = "try:\n    {0} = {1}\nexcept {2}:\n    {0} = 2\n".format
    body = guarded("a", "7 / (values[0] - 1)", "ZeroDivisionError") + guarded("b", "values[5]", "IndexError")
    task = one_failure(tmp_path, body + "return a / b", body.replace("IndexError", "KeyError") + "return a / b")
    assert "except KeyError" in task["feedback"] and "except Zero" not in task["feedback"], task["feedback"]


def test_a_change_to_several_lines_blames_the_one_that_needs_it(tmp_path):
    body = "t = pd.Series(values * 3)\nu = t.sort_values() / 7\nn = len(t) // 2\nreturn [*u.iloc[n:], *u.iloc[:n]]"
    task = one_failure(tmp_path, body, body.replace("u.iloc", "t.iloc"))
    assert task["cause"] == "wrong_variable" and "len(t)" not in task["feedback"], task["feedback"]


def test_names_that_could_be_exchanged_where_they_are_set_give_one_cause(tmp_path):
    body = "n, k = pd.DataFrame({'a': values, 'b': 1}).shape\nreturn [v / 7 / n for v in values]"
    task = one_failure(tmp_path, body, body.replace("/ n", "/ k"))
    assert task["cause"] == "wrong_variable" and "changed places" not in task["feedback"], task["feedback"]


def test_a_constant_at_the_top_of_the_file_can_be_at_fault(tmp_path):
    body = "t = pd.DataFrame(dict(a=values, b=values[::-1], c=2.5))\nreturn t[NAMES].std().sum()"
    right = f"import pandas as pd\nNAMES = ['a', 'b']\n{function(0, body)}"
    suite = "import pytest, work\n@pytest.mark.task('f0')\ndef test_it(reference):\n"
    suite += "    assert work.f0([1, 4, 8]) == reference.f0([1, 4, 8])\n"
    (task,) = failed_tasks(tmp_path, ["f0"], right, suite, [right.replace("'b']", "'c']")])["s0"]
    assert "NAMES = ['a', 'c']" in task["feedback"] and task["cause"] == "wrong_column", task["feedback"]


def test_a_favourite_that_fails_leaves_its_chance_to_the_other_changes(tmp_path):
    body = "odds = values[0] - 1\nif odds >= 0:\n    return odds / (odds + 1)\nraise ValueError('below 0')"
    right = f"import math\nif values == math.inf:\n    return 1\n{body}"
    assert one_failure(tmp_path, right, body.replace(">=", ">"))["cause"] == "boundary"


def test_a_change_to_two_lines_is_no_rival_of_a_change_to_one(tmp_path):
    body = "all = pd.DataFrame({'a': values * 2 + [1], 'b': 3.3})\nt = all[['a', 'b']]\n"
    body += "x = t['a']\ny = t['b']\nreturn (x.to_numpy() * y.to_numpy()).mean()"
    task = one_failure(tmp_path, body, body.replace("'b']]", "'b']].drop_duplicates()"))
    assert task["cause"] == "extra_step" and "drop_duplicates" in task["feedback"], task["feedback"]


def test_a_guard_that_an_edge_case_needs_is_not_called_needless(tmp_path):
    right = "import math\ndef share(z):\n    if z < -700:\n        return 0.0\n    return 1 / (1 + math.exp(-z))\n"
    suite = "import pytest, work\n" + "".join(
        f"@pytest.mark.task('{name}')\ndef test_{name}(reference):\n    for z in {inputs}:\n"
        "        assert work.share(z) == reference.share(z)\n"
        for name, inputs in [("usual", [2, -1.5, 0.3]), ("edges", [1, -1000])]
    )
    usual, _ = failed_tasks(tmp_path, ["usual", "edges"], right, suite, [right.replace("-700", "700")])["s0"]
    assert "if z < 700" in usual["feedback"] and "right without it" not in usual["feedback"], usual["feedback"]
