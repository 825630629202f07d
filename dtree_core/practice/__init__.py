"""Building a tree by hand: the questions, the marking of answers, and tables to practise on."""
