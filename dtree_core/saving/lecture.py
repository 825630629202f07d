"""The lecture, as links. The app goes through them as a tour, and the static site as one page."""

# Each stop's name in `tour.toml`, and its link.
LECTURE_LINKS = {
    "entropy": "/concepts?concept=champion",
    "impurity": "/concepts?concept=coin",
    "gain": "/concepts?concept=gain",
    "vote": "/grow?sample=play_tennis&ask=1",
    "own_split": "/grow?sample=play_tennis&splits=3&clicks=1",
    "bias": "/grow?sample=watermelon_2_numbered&clicks=1",
    "ratio": "/grow?sample=watermelon_2_numbered&preset=c45&clicks=1",
    "thresholds": "/grow?sample=iris&clicks=4",
    "gaps": "/grow?sample=watermelon_2_missing&clicks=1",
    "overfitting": "/concepts?concept=overfitting",
    "full_tree": "/prune?sample=diabetes&clicks=2",
    "price": "/prune?sample=diabetes&alpha=3.9&clicks=2",
    "predict": "/predict?sample=diabetes&alpha=3.9&row=24",
    "forest": "/forest?sample=car&clicks=2",
    "boosting": "/boost?sample=lihang_8_1",
    "handout": "/grow?sample=play_tennis&step=11",
}
