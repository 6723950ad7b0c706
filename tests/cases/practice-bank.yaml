title: Every kind of part <b>

sections:
  - entries:
      - id: reference
        xtx: [[2, 1], [1, 2]]
        xty: [4, 2]
        yty: 8
        t: 13/8

      - id: mixed
        family: penalty
        choices: [rss]
        by_hand:
          - id: explain
            prompt: Why is the estimate unique?
            model: Because the objective is strictly convex.
            marks: 2

      - id: pictures
        family: contours
