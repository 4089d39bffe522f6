"""The Django project, and the server that runs it."""
