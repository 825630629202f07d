"""A spreadsheet with one real pattern, much noise, and its target in the middle."""

from datetime import date, timedelta
from random import Random


def customers():
    """Those who pay over $60 leave, but one label in seven is flipped."""
    random, lines = Random(0), ["Customer ID,Bill,Age,Left,Joined,Remarks"]
    for n in range(300):
        bill, age = random.randrange(20, 100), random.randrange(18, 80)
        left = "Yes" if (bill > 60) != (n % 7 == 0) else "No"
        joined = date(2020, 1, 1) + timedelta(random.randrange(1000))
        lines.append(f"C-{n},${bill},{age},{left},{joined},{f'rang about case {n}' * (n % 2)}")
    return "\n".join(lines).encode()
