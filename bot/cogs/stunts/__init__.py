"""/try, Try something and Rule on it."""
