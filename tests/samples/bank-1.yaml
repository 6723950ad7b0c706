# The bank behind key-format-1.json. Every later version must still read it.
title: Sample paper
instructions: Answer **every** question.
notation: transpose
marking: {decimals: 2, follow_through: 1, imprecise: 1/2, partly_right: 1/2}

sections:
  - title: The bound form
    instructions: Here $t$ bounds the *squared* norm.
    entries:
      - {family: identity, level: easy}
      - {family: correlated, predictors: 3, tags: [long]}
      - {family: inactive, choices: [ls, rss]}
      - {family: radial, level: hard}
      - {family: contours}
      - {family: verify}

  - title: The penalty form
    shuffle: no
    entries:
      - {family: penalty, level: hard, choices: yes}
      - {family: gradient, marks: 12}
      - {family: collinear, marking: {exact: yes}}
      - {family: intercept, parts: [beta, intercept], marks: {beta: 3, intercept: 1.5}}
      - {family: concepts, level: hard}
      - {family: budget-table, level: hard}
      - {family: lasso}
      - {family: shrinkage, predictors: 3}
      - {family: bias-variance}

  - title: Our own numbers
    entries:
      - id: irrational
        xtx: [[3, 1], [1, 2]]
        xty: [5, 5]
        yty: 18
        t: 2
        prompts: {lambda: 'Find $\lambda$ by computer.'}
      - id: surd
        text: 'With $X^\top X = I$ and $X^\top y = (1, 1)$, minimise RSS subject to $\beta^\top\beta \le 1$.'
        show_numbers: no
        xtx: 1 0; 0 1
        xty: [1, 1]
        t: 1
      - id: bounded-doses
        x: [[1, 0], [2, 1], [4, 1], [5, 2]]
        y: [2, 3, 7, 8.5]
        intercept: yes
        t: 1
      - id: penalised-doses
        text: A trial measures the response $y$ to four doses $x$ of a drug.
        x: [1, 2, 4, 5]
        y: [2, 3, 7, 8]
        intercept: yes
        lambda: 6
        by_hand:
          - id: why
            prompt: Why is the intercept not penalised?
            model: The slope would then depend on where the zero of $y$ is put.
            marks: 2
      - id: derivation
        by_hand:
          - prompt: Derive the closed form.
            model: 'The gradient is $2(X^\top X + \lambda I)\beta - 2X^\top y$. Set it to zero and solve.'
            marks: 4
