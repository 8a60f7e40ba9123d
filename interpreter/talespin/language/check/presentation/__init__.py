"""Checks boards, faces and shapes, which take no part in play."""
