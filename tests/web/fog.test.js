// The shapes that the map draws for sight and for noise.

import assert from 'node:assert/strict';
import {test} from 'node:test';
import {earshot} from '../../client-stub/tiltyard_client/web/shared/diagram/earshot.js';
import {distance, distanceToLine, inside} from '../../client-stub/tiltyard_client/web/shared/geometry.js';
import {
  cast,
  narrowed,
  obstaclesOf,
  outlineOf,
  outlinesOf,
  reaches,
} from '../../client-stub/tiltyard_client/web/shared/sight/rays.js';
import {reliefOf} from '../../client-stub/tiltyard_client/web/shared/sight/relief.js';

/** Such as "0,0 10,5". */
const line = (text) => text.split(' ').map((point) => point.split(',').map(Number));

const FIELD = line('0,0 60,40');

const seenFrom = (eye, walls, thickets = []) => cast(obstaclesOf(walls.map(line), thickets), eye, FIELD);

/** Whether each of these places is drawn as in sight. */
const shown = (fan, places) => line(places).map((place) => inside(place, outlineOf(fan)));

test('a wall casts a shadow that widens behind it', () => {
  const fan = seenFrom([10, 20], ['20,18 20,22']);
  assert.deepEqual(shown(fan, '19,20 21,20 50,27 50,30 5,5'), [true, false, false, true, true]);
  assert.ok(outlineOf(fan).length < 20);
});

test('no sight leaks through a crack, where walls cross, or past one that the eye is close to', () => {
  assert.deepEqual(shown(seenFrom([19, 20], ['20,0 20,19.95', '20,20.05 20,40']), '30,20'), [false]);
  assert.deepEqual(shown(seenFrom([10, 20], ['15,15 25,25', '15,25 25,15']), '19,20 22,20'), [true, false]);
  assert.deepEqual(shown(seenFrom([19.9, 20], ['20,0 20,40']), '19,2 21,2 21,20'), [true, false, false]);
});

test('a light on a wall is not put out by it', () => {
  assert.deepEqual(shown(seenFrom([20, 20], ['20,0 20,40']), '15,20 25,20'), [true, true]);
});

test('woods are seen into for so many meters, which count once where two overlap', () => {
  const woods = [
    {sight: 10, outlines: ['20,0 26,0 26,40 20,40', '22,0 26,0 26,40 22,40', '30,0 50,0 50,40 30,40'].map(line)},
  ];
  assert.deepEqual(shown(seenFrom([10, 20], [], woods), '28,20 33.5,20 34.5,20'), [true, true, false]);
  assert.deepEqual(shown(seenFrom([45, 20], [], woods), '35.5,20 34.5,20 58,20'), [true, false, true]);
});

test('a crest hides the ground behind it, but not a higher hill beyond, nor as much from the saddle', () => {
  const ridge = {points: line('20,0 22,0 22,40 20,40'), height: 2.4, slope: 4};
  const fell = {points: line('50,0 60,0 60,40 50,40'), height: 8, slope: 8};
  const hills = obstaclesOf([], [], reliefOf({areas: [ridge, fell], width: 60, height: 40}));
  const places = line('21,20 33,20 40,20 48,20');
  for (const [eye, expected] of [
    [2, [true, false, false, true]],
    [3, [true, true, true, true]],
  ]) {
    const fan = cast(hills, [10, 20], FIELD, {eye, tall: 2});
    const isCovered = (place) => outlinesOf(fan).filter((outline) => inside(place, outline)).length % 2 === 1;
    assert.deepEqual(places.map(isCovered), expected);
    assert.deepEqual(
      places.map((place) => reaches(fan, place)),
      expected,
    );
  }
});

test('the idle see only ahead', () => {
  const fan = narrowed(seenFrom([30, 20], []), 90, 60);
  assert.deepEqual(shown(fan, '30,30 40,27 40,24 30,10 20,24'), [true, true, false, false, false]);
});

test('earshot goes all round a bent path, at its radius', () => {
  const path = line('0,0 20,0 20,20 40,20');
  const dots = earshot([{line: path, radius: 5}], 1);
  assert.ok(dots.every((dot) => Math.abs(distanceToLine(dot, path) - 5) < 0.05));
  for (const place of line('-5,0 10,5 10,-5 23.5,-3.5 16.5,23.5 45,20')) {
    assert.ok(
      dots.some((dot) => distance(dot, place) < 1),
      `${place}`,
    );
  }
});

test('the noise of a blow is a circle that swallows a quieter path', () => {
  const blow = {line: line('3,0'), radius: 20};
  const dots = earshot([{line: line('0,0 3,0'), radius: 2}, blow], 1);
  assert.equal(dots.length, 126);
  assert.ok(dots.every((dot) => Math.abs(distance(dot, [3, 0]) - 20) < 0.01));
});
