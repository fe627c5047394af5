"""Reading boards, as people write and paste them. One reader serves a typed board and a file.

`lines` cuts text into rows of words, with the help of `labels` and `rows`. `boards` groups them,
and `tiles` says what the words mean. The rules are in docs/sliding-solver.md.
"""
