"""Turns the library's plain values into lines of styled text. No widgets here."""
