title: The geometry of ridge regression
summary: The bound form, in three drawn problems and five fixed
instructions: A sketch of the disk $\beta'\beta \le t$ and the contours of RSS may help.

sections:
  # These three read alike, so they are set in a random order.
  - title: Part A
    entries:
      - id: identity
        family: identity
        tags: [drawn, circular]
      - id: correlated
        family: correlated
        tags: [drawn, tilted]
      - id: inactive
        family: inactive
        tags: [drawn, inside]

  - title: Part B
    entries:
      - id: reference-1
        tags: [reference, circular]
        xtx: [[1, 0], [0, 1]]
        xty: [3, 4]
        yty: 25
        t: 4

      - id: reference-2
        tags: [reference, tilted]
        xtx: [[2, 1], [1, 2]]
        xty: [4, 2]
        yty: 8
        t: 13/8
        prompts:
          # With tilted contours the multiplier solves a quartic, so the paper narrows the search.
          lambda: &narrowed >-
            Find the multiplier $\lambda \ge 0$ for which the ridge estimate solves
            $(X'X + \lambda I)\beta = X'y$. It is a whole number from 0 to 6.

      - id: reference-3
        tags: [reference, inside]
        xtx: [[3, 1], [1, 2]]
        xty: [5, 5]
        yty: 18
        t: 6
        prompts:
          # The same words, or their absence would show that this bound is not active.
          lambda: *narrowed

      - id: reference-4
        tags: [reference, circular]
        xtx: [[1, 0], [0, 1]]
        xty: [6, 8]
        t: 25

      - id: reference-5
        tags: [reference, circular]
        xtx: [[1, 0], [0, 1]]
        xty: [3, 4]
        t: 9
