"""The one background process that runs the app's long jobs, so that they never delay a key."""
