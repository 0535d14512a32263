"""How many slightly wrong solutions `nrooks stress` rejects."""
