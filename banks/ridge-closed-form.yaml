title: Ridge regression in closed form
summary: The penalty form, collinear predictors and the intercept, with a derivation
instructions: |
  Answer every question. In calculations, you may quote the closed form without proof.

sections:
  - title: Theory
    entries:
      - id: derivation
        tags: [theory]
        text: |
          A regression has an $n \times p$ design matrix $X$, a response $y$ and no intercept.
          For a given $\lambda > 0$, ridge regression minimises

          $$f(\beta) = (y - X\beta)'(y - X\beta) + \lambda\beta'\beta.$$
        by_hand:
          - id: derive
            marks: 4
            prompt: |
              Find the gradient of $f$, and hence a formula for the $\hat\beta$ at which it is zero.
              You may assume here that any matrix you need to invert has an inverse.
            model: |
              Expanding, $f(\beta) = y'y - 2\beta'X'y + \beta'(X'X + \lambda I)\beta$ (1 mark).
              The matrix is symmetric, so $\nabla f = 2(X'X + \lambda I)\beta - 2X'y$ (2 marks).
              This is zero when $(X'X + \lambda I)\beta = X'y$, so
              $\hat\beta = (X'X + \lambda I)^{-1}X'y$ (1 mark).
          - id: unique
            marks: 3
            prompt: |
              Show that the inverse exists, whatever $X$ is, and that $\hat\beta$ is the only
              minimum of $f$.
            model: |
              For any $v \ne 0$, $v'(X'X + \lambda I)v = \|Xv\|^2 + \lambda\|v\|^2 > 0$ (1 mark).
              So $X'X + \lambda I$ is positive definite, and therefore invertible (1 mark).
              The Hessian $2(X'X + \lambda I)$ is positive definite too, so $f$ is strictly convex
              and its one stationary point is its only minimum (1 mark).

  - title: Calculation
    entries:
      - id: warm-up
        family: penalty
        level: easy
        tags: [penalty]
      - id: penalty
        family: penalty
        tags: [penalty]
      - id: collinear
        family: collinear
        tags: [collinear]
      - id: intercept
        family: intercept
        tags: [intercept]
