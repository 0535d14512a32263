name: Peaceful Rooks
validation: custom
keywords: greedy sorting
limits:
  output: 16
  # Twice the slowest accepted submission, rounded up, is the second that DOMjudge is given.
  time_multiplier: 2
