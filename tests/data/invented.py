"""Invented tables, each with one thing for a tree to find or to be fooled by."""

from random import Random


def table_of(header, row, n=600):
    random = Random(0)
    return "\n".join([header, *(",".join(map(str, row(random))) for _ in range(n))]).encode()


def rare_fraud(random):
    amount = random.randrange(100)
    return amount, random.randrange(9), "yes" if random.random() < (amount > 69) / 4 else "no"


def leaking(random):
    left = random.random() < 0.3
    return random.randrange(100), "closed" if left else "open", "yes" if left else "no"


def noise(random):
    return random.randrange(100), random.randrange(100), random.choice(["yes", "no"])


def rents(random):
    rooms = random.randrange(1, 5)
    return rooms, random.choice("ns"), round(400 * rooms + random.gauss(0, 300), 1)


def totals(random):
    members, guests = 100 * random.randrange(4), 70 * random.randrange(3)
    return random.randrange(7), members, guests, members + guests + random.random()
