"""The Beyond the Supernatural house rules."""
