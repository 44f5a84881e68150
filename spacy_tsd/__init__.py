"""Tense forms and their senses."""
