title: Regularised linear regression
summary: A two-hour paper with weights w, a strength α and the mean squared error
instructions: |
  You have two hours. Answer every question.
  Throughout, $w$ holds the weights, $\alpha$ is the strength of
  regularisation, and $\frac{1}{n}\mathrm{RSS}$ is the mean squared error on the $n$ training examples.

# The objective is RSS/n + αw'w. scikit-learn's Ridge leaves RSS undivided, so its alpha is nα.
symbols: {beta: w, lambda: '\alpha'}
objective: {rss: 1/n, penalty: 1}

# The entries of a pool have equal marks, so every paper is out of 88.
sections:
  - title: "Part A: ideas"
    entries:
      - {family: concepts, tags: [theory]}

  - title: "Part B: fitting"
    entries:
      - {family: gradient, tags: [fitting]}
      - {family: descent, tags: [fitting]}
      # This family draws an objective of its own, so the bank's is set aside.
      - {family: derivation, objective: {rss: 1, penalty: 1}, tags: [fitting]}
      - {family: dual, tags: [fitting]}

  - pick: 1
    entries:
      - {family: penalty, level: easy, tags: [fitting]}
      - {family: intercept, level: easy, tags: [fitting]}
      - {family: standardise, tags: [fitting]}

  - title: "Part C: what regularisation does"
    pick: 1
    entries:
      - {family: bias-variance, level: easy, tags: [theory]}
      - {family: shrinkage, tags: [theory]}

  - pick: 2
    entries:
      - {family: path, tags: [theory]}
      - {family: posterior, level: easy, tags: [theory]}
      - {family: lasso, tags: [theory]}

  - title: "Part D: choosing the strength"
    entries:
      - {family: trace, level: easy, tags: [tuning]}

  - pick: 1
    entries:
      - {family: cross-validation, level: easy, tags: [tuning]}
      - {family: cross-validation, tags: [tuning]}
