"""Broadcast captions come in capitals, which the models never saw. They did see lower case."""


def readable_case(text: str) -> str:
    """`text` in lower case if it is in capitals, with the same offsets."""
    # Allows for the small letters in `McCAIN` and `1980s`.
    if sum(map(str.isupper, text)) <= max(4 * sum(map(str.islower, text)), 1):
        return text
    return lowered(text)


def lowered(text: str) -> str:
    """With the same offsets."""
    return "".join(character.lower()[0] for character in text)  # İ grows in lower case
