"""Implications between attributes: their bases, checking one, and exploring with an expert."""
