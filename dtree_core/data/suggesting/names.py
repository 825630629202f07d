"""What a column's name hints at. A name only ever adds to the evidence in the cells."""

import re
import unicodedata
from enum import Enum, auto
from pathlib import PurePath


class Hint(Enum):
    NONE = auto()
    IDENTIFIER = auto()  # id, number
    LABEL = auto()  # class, target: says outright that it is the column to predict
    EVENT = auto()  # survived, churn: a usual target, if the column holds a few classes
    AMOUNT = auto()  # price, sales: a usual target, if it holds numbers
    RATING = auto()  # status, score: as often a feature as a target
    DESCRIPTION = auto()  # age, city, remarks: what they usually predict from


# Without accents, as `words_of` gives them. Chinese has no spaces, so its words match anywhere.
WORDS = {
    Hint.IDENTIFIER: """id uid uuid guid no nr num number code key index idx serial row record
        instance example case sample account timestamp numero nomor stt номер
        编号 序号 学号 工号 单号 代码""",
    Hint.LABEL: """class classes label target outcome output y decision classification clase classe
        klasse kelas sinif класс 类别 标签 目标 分类 類別""",
    Hint.EVENT: """survived survival died die dead death churn churned exited attrition left
        default defaulted fraud fraudulent approved approval accepted admit admitted purchased
        bought converted clicked canceled cancelled passed placed hired winner result
        diagnosis diagnosed disease treatment species resultado hasil результат 结果 流失 违约""",
    Hint.AMOUNT: """price sales salary charges profit revenue cost rent preco precio harga цена
        价格 房价 销量""",
    Hint.RATING: """status quality risk response satisfaction score rating grade value success
        failure 是否""",
    Hint.DESCRIPTION: """age sex gender name city state country region location address zip
        year month day date time email phone note notes comment comments remarks description marital
        年龄 性别 姓名 地区 城市 日期 备注""",
}
VOCABULARY = {hint: frozenset(words.split()) for hint, words in WORDS.items()}
# Beside other words these mean other things, as in "left eye" and "body mass index".
ONLY_ALONE = frozenset({"left", "y", "account", "index", "record", "sample", "case"})
MOST_WORDS = 4  # a longer name is a sentence, such as a form's question, and hints at nothing


def words_of(name: str) -> list[str]:
    """Return a name's words in lower case: `PassengerId` and `passenger_id (2)` give the same."""
    decomposed = unicodedata.normalize("NFKD", re.sub(r"\(.*?\)", " ", name))
    unaccented = "".join(each for each in decomposed if not unicodedata.combining(each))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unaccented)
    return re.findall(r"[^\W\d_]+", spaced.lower().replace("ı", "i"))


def hint_of(name: str) -> Hint:
    """Return the hint of a name's last word, which says what the column is, or else its first."""
    words = words_of(name)
    if not words or len(words) > MOST_WORDS:
        return Hint.NONE
    if len(words) > 1:
        words = [word for word in words if word not in ONLY_ALONE] or words
    first, last = _hint_of_word(words[0]), _hint_of_word(words[-1])
    if first is Hint.DESCRIPTION and last is Hint.RATING:  # as in "marital status"
        return first
    if last is not Hint.NONE:
        return last
    if first is Hint.IDENTIFIER and words[0] != "id":  # as in "number of rooms"
        return Hint.NONE
    return first


def is_mentioned(name: str, file_name: str) -> bool:
    """Whether a file's name has all of a column's words, as `gold_prices.csv` has `Gold`."""
    words, in_file = words_of(name), words_of(PurePath(file_name).stem)
    return len("".join(words)) > 1 and all(
        word in in_file or (_is_chinese(word) and word in file_name) for word in words
    )


def _is_chinese(word: str) -> bool:
    return unicodedata.east_asian_width(word[0]) == "W"


def _hint_of_word(word: str) -> Hint:
    for hint, vocabulary in VOCABULARY.items():
        found_within = (each in word for each in vocabulary if not each.isascii())
        if word in vocabulary or (_is_chinese(word) and any(found_within)):
            return hint
    return Hint.NONE
