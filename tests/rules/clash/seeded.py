import random


class SeededTable:
    """Seeded dice. Each choice takes its advice, or else its default."""

    def __init__(self, seed, advised):
        self.random, self.advised = random.Random(seed), advised

    def faces(self, roll):
        return [self.random.randint(1, roll.sides) for _ in range(roll.count)]

    def choice(self, ask):
        return ask.advice if self.advised else ask.default
