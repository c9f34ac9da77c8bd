"""The players' screen in a browser: a server that sends finished frames and text."""
