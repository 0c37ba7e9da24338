"""Rebuilds the models that ship. Nothing else imports it."""
