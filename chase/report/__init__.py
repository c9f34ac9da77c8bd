"""Words: narration, explanations, the journal and JSON."""
