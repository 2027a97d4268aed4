"""Accounts, guests and what each learner has chosen."""
