"""Lessons and reference pages."""
