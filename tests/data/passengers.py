"""An invented table with the columns of the well-known Titanic file, and their pitfalls."""

from random import Random

HEADER = "PassengerId,Survived,Pclass,Name,Sex,Age,SibSp,Parch,Ticket,Fare,Cabin,Embarked"


def passengers(n_rows=891):
    """Most women survive, unless in third class. Most men do not, unless they are children."""
    random, lines = Random(0), [HEADER]
    for number in range(1, n_rows + 1):
        travel_class, sex = random.choice([1, 2, 3, 3]), random.choice(["male", "male", "female"])
        age = random.randrange(1, 70)
        chance = 0.75 if age < 10 else 0.12
        if sex == "female":
            chance = 0.35 if travel_class == 3 else 0.96
        code = random.randrange(1500)
        cells = [
            number,
            int(random.random() < chance),
            travel_class,
            f'"Family{number}, A."',
            sex,
            age if random.random() < 0.8 else "",
            random.choice([0, 0, 1, 2]),
            random.choice([0, 0, 0, 1, 2]),
            f"PC {code}" if code % 4 == 0 else 340_000 + code,
            round(random.uniform(5, 90) / travel_class, 2),
            f"C{random.randrange(300)}" if travel_class == 1 else "",
            random.choice("SSSCQ") if number % 400 else "",
        ]
        lines.append(",".join(map(str, cells)))
    return "\n".join(lines).encode()
