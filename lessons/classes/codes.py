"""A class's short code, made to be read aloud or copied from a board."""

import unicodedata

from django.utils.crypto import get_random_string

# None looks like another letter or digit, in any case. With no vowels, they spell nothing.
ALPHABET = "CFHJKMPRTWXY3479"
LENGTH = 8


def new_code() -> str:
    return get_random_string(LENGTH, ALPHABET)


def write_code(code: str) -> str:
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"


def read_code(typed: str) -> str:
    """Its letters and digits alone, in capitals."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
