"""A quiz full of formulas, beside the usual small course."""

from served_class import mixed_course
from support import write

QUIZ = r"""
title: Algebra
file: algebra.yaml
prompt: |
  $$\begin{aligned} \log \frac{p}{1-p} &= \beta_0 + \beta_1 x_1 + \beta_2 x_2
  + \beta_3 x_3 + \beta_4 x_4 + \beta_5 x_5 \\
  &= \mathbf{x}^\top \boldsymbol\beta \end{aligned}$$

  With $A = \begin{pmatrix} 1 & 20 \\ 300 & 4 \end{pmatrix}$, $\hat y = \sqrt{\bar x}$ and
  $$f(x) = \begin{cases} 1 & x > 0 \\ -\frac{1}{2} & \text{otherwise} \end{cases}$$

  In a line, $s = a_1 + a_2 + a_3 + a_4 + a_5 + a_6 + a_7 + a_8 + a_9 + a_{10} + a_{11} + a_{12} + a_{13}$
  costs $5 or $10.

  $$L = -\sum_{i=1}^n y_i \log p_i + (1 - y_i) \log (1 - p_i)
  + \lambda \sum_{j=1}^m \beta_j^2 + \mu \sum_{j=1}^m |\beta_j|$$
questions:
  - id: shares
    type: matching
    shuffle: false
    prompt: Match each to its value.
    items: {small: '$2^{-2}$', large: '$2^{-1}$'}
    options: {half: '$\frac{1}{2}$', quarter: '$\frac{1}{4}$'}
  - id: double
    type: number
    decimals: 0
    values: {n: [21]}
    prompt: What is $2 \times {{ n }}$?
  - id: root
    type: choice
    shuffle: false
    prompt: Which is $\sqrt{4}$?
    options: {two: '$\frac{4}{2}$', one: '$\frac{2}{2}$'}
"""
KEY = r"""
shares: {answer: {small: quarter, large: half}}
double: {answer: 2 * n, why: 'It is $n + n$.'}
root: {answer: two, wrong: {one: 'That is $\sqrt{1}$.'}}
"""


def formula_course(root):
    return write(mixed_course(root), {"exercises/algebra/exercise.yaml": QUIZ, "solutions/algebra/key.yaml": KEY})
