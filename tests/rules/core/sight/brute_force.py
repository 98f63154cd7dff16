"""Sight in the slowest and plainest way, with shapely, against every wall."""

import math

import shapely

CRACK = 0.15


class BruteForce:
    def __init__(self, encounter):
        self.encounter = encounter
        field = encounter.field
        walls = [shapely.LineString(wall[1:]) for wall in field.barriers if wall.kind != "fence"]
        ends = shapely.points(shapely.get_coordinates(walls))
        near_ends, near_walls = shapely.STRtree(walls).query(ends, "dwithin", CRACK - 1e-6) if walls else ([], [])
        gaps = [shapely.shortest_line(ends[end], walls[wall]) for end, wall in zip(near_ends, near_walls, strict=True)]
        self.walls = shapely.MultiLineString([*walls, *(gap for gap in gaps if gap.length > 1e-6)])
        self.thickets = [
            (sight, shapely.union_all([shapely.Polygon(one.points) for one in field.areas if one.ground == ground]))
            for ground, sight in (("woods", 10), ("smoke", 2))
        ]

    def is_walled(self, one, other):
        return shapely.LineString([one, other]).distance(self.walls) < 1e-6

    def is_clear(self, one, other):
        line = shapely.LineString([one, other])
        thick = any(line.intersection(area).length > sight + 1e-6 for sight, area in self.thickets)
        return not thick and not self.is_walled(one, other)

    def is_lit(self, at, everyone):
        lights = [(light.at, light.radius) for light in self.encounter.field.lights]
        lights += [(one.at, one.light) for one in everyone if one.light]
        for (x, y), radius in lights:
            distance = math.dist((x, y), at)
            share = 0.02 / max(distance, 0.02)
            start = x + (at[0] - x) * share, y + (at[1] - y) * share
            if distance <= radius + 1e-6 and (share == 1 or self.is_clear(start, at)):
                return True
        return False

    def sees(self, watcher, other, everyone):
        distance = math.dist(watcher.at, other.at)
        light = {"day": math.inf, "dusk": 60, "night": 6}[self.encounter.field.light]
        if not watcher.takes_turns or (
            distance > max(light, watcher.dark_sight) and not self.is_lit(other.at, everyone)
        ):
            return False
        x, y = other.at
        toward = math.atan2(y - watcher.at[1], x - watcher.at[0])
        if watcher.watch == "idle" and math.cos(toward - math.radians(watcher.heading)) < -1e-9:
            return False
        radius = self.encounter.radius(other)
        edges = [(x + radius * math.cos(toward + turn), y + radius * math.sin(toward + turn)) for turn in _ASIDE]
        ends = [other.at, *(edge for edge in edges if not self.is_walled(other.at, edge))]
        return any(self.is_clear(watcher.at, end) for end in ends)

    def seen(self, everyone):
        """By side."""
        return {
            side: tuple(
                sorted(
                    other.id
                    for other in everyone
                    if other.side != side
                    and any(self.sees(one, other, everyone) for one in everyone if one.side == side)
                )
            )
            for side in {one.side for one in everyone}
        }


_ASIDE = (math.pi / 2, -math.pi / 2)
