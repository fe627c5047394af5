"""Reading boards, as people write and paste them. One reader serves a typed board and a file.

`lines` cuts text into rows of words, `boards` groups the rows, and `tiles` says what words mean.
The rules are in docs/sliding-solver.md.
"""
