name: Peaceful Rooks
validation: custom
keywords: greedy sorting
limits:
  output: 16
  # Kattis sets the time limit to this many times the time of the slowest accepted submission.
  time_multiplier: 2
