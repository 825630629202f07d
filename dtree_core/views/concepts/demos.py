"""Every demo, by its name in a link."""

from functools import cache

from dtree_core.views.concepts import champion, coin, gain, identifier, overfitting, threshold
from dtree_core.views.concepts.demo import Demo, Words

DEMOS = {
    "champion": champion.demo,
    "coin": coin.demo,
    "gain": gain.demo,
    "identifier": identifier.demo,
    "threshold": threshold.demo,
    "overfitting": overfitting.demo,
}


@cache
def demo_of(name: str, words: Words) -> Demo:
    return DEMOS[name](words)
