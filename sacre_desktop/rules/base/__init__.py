"""Limits, refusals, dice, scores, names and validation: values that know no campaign."""
