title: Ridge regression, review paper
summary: A balanced one-hour paper across the whole topic
instructions: |
  You have one hour. Answer every question, and allow a little over a minute for each mark.

# The entries of a pool have equal marks, so every paper is out of 50.
sections:
  - title: "Part A: the penalty"
    entries:
      - id: penalty
        family: penalty
        parts: [shifted, beta, rss]
        marks: 6
        tags: [penalty]

  - pick: 1
    entries:
      - {id: collinear, family: collinear, level: easy, marks: 8, tags: [penalty]}
      - {id: intercept, family: intercept, level: easy, marks: 8, tags: [penalty]}

  - title: "Part B: the bound"
    pick: 2
    entries:
      - {id: identity, family: identity, level: easy, tags: [bound]}
      - {id: correlated, family: correlated, level: easy, tags: [bound]}
      - {id: inactive, family: inactive, level: easy, tags: [bound]}

  - title: "Part C: what shrinkage does"
    pick: 1
    entries:
      - {id: bias-variance, family: bias-variance, level: easy, marks: 9, tags: [theory]}
      - {id: shrinkage, family: shrinkage, marks: 9, tags: [theory]}
      - {id: lasso, family: lasso, marks: 9, tags: [theory]}
