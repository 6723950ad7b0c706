title: Ridge regression, review paper
summary: A balanced one-hour paper across the whole topic
instructions: |
  You have one hour. Answer every question, and allow a little over a minute for each mark.

# The entries of a pool have equal marks, so every paper is out of 50.
sections:
  - title: "Part A: the penalty"
    entries:
      - family: penalty
        parts: [shifted, beta, rss]
        marks: 6
        tags: [penalty]

  - pick: 1
    entries:
      - {family: collinear, level: easy, marks: 8, tags: [penalty]}
      - {family: intercept, level: easy, marks: 8, tags: [penalty]}

  - title: "Part B: the bound"
    pick: 2
    entries:
      - {family: identity, level: easy, tags: [bound]}
      - {family: correlated, level: easy, tags: [bound]}
      - {family: inactive, level: easy, tags: [bound]}

  - title: "Part C: what shrinkage does"
    pick: 1
    entries:
      - family: bias-variance
        level: easy
        parts: [bias, variance, mse, better, best_lambda]
        tags: [theory]
      - {family: shrinkage, marks: {df: 2}, tags: [theory]}
      - {family: lasso, tags: [theory]}
