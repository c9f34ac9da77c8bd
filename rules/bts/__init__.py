"""The house rules for chases in Beyond the Supernatural (BTS)."""
