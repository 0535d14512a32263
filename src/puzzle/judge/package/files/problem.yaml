name: Peaceful Rooks
validation: custom
keywords: greedy sorting
limits:
  output: 16
  # To set its time limit, Kattis multiplies the slowest accepted submission's time by this number.
  time_multiplier: 2
