"""Reading boards, as people write and paste them. One reader serves a typed board and a file.

    lines     cuts text into lines of cells, with `labels` and `rows`
    boards    groups the lines into boards
    tiles     says which tile each cell is
    faults    says why lines make no board
    files     adds what only a file has: a header, a count, `columns` and goals

The rules are in docs/sliding-solver.md.
"""
