name: Peaceful Rooks
validation: custom
keywords: greedy sorting
limits:
  output: 16
