#!/bin/sh
# Makes the next runs of study.csv, and puts their results into it.
nrooks latin next study.csv | tail -n +2 | while IFS=, read -r run _ speed load rate _; do
  echo "$run,$(python3 examples/simulate.py "$speed" "$load" "$rate")"
done | nrooks latin fill study.csv
