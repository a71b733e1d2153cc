"""Recognise icons of the open sets, and lift other small pictures off their ground."""
