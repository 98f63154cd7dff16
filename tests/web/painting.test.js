// What the painter makes of a field.

import assert from 'node:assert/strict';
import {test} from 'node:test';
import {crop} from '../../client-stub/tiltyard_client/web/painting/crop.js';
import {layoutOf} from '../../client-stub/tiltyard_client/web/painting/layout.js';
import {scattered, stepsAlong} from '../../client-stub/tiltyard_client/web/painting/shapes.js';

const GROUNDS = {
  quag: {cost: 3, safe_pace: 'slow'},
  rough: {cost: 1.5, safe_pace: 'trot'},
  woods: {cost: 1.5, safe_pace: 'trot', shelter: 1, sight: 10},
  shallows: {cost: 2, safe_pace: 'trot', water: true},
  deep_water: {cost: 4, safe_pace: 'slow', water: true},
  smoke: {cost: 1, safe_pace: 'gallop', sight: 2},
};

/** Such as "0,0 10,5". */
const line = (text) => text.split(' ').map((point) => point.split(',').map(Number));

const SQUARE = line('10,10 20,10 20,20 10,20');
const AROUND_IT = [...SQUARE, SQUARE[0]];

const laidOut = (field) =>
  layoutOf({width: 100, height: 60, areas: [], walls: [], fences: [], doors: [], ...field}, GROUNDS);

const lookOf = (label, ground) => laidOut({areas: [{label, ground, points: SQUARE}]}).plots[0].look;

test('a ground looks like what it does, whatever its label says', () => {
  assert.equal(lookOf('Road', 'quag'), 'mud');
  assert.equal(lookOf('Bridge', 'deep_water'), 'deep');
  assert.equal(lookOf('Ford', 'shallows'), 'shallows');
  assert.equal(lookOf('Meadow', 'rough'), 'rough');
  assert.equal(lookOf('Area', 'smoke'), 'smoke');
});

test('a label picks among the looks of its ground', () => {
  assert.equal(lookOf('Plowland', 'rough'), 'furrows');
  assert.equal(lookOf('BIRCH WOOD ', 'woods'), 'birches');
  assert.equal(lookOf('Coppice', 'woods'), 'woods');
});

test('an area that is only drawn looks like the thing that its label names', () => {
  const labels = ['Mill road', 'Road to the mill', 'Courtyard', 'The Lists', 'Wheat field', 'Intent', 'Øvre'];
  assert.deepEqual(
    labels.map((label) => lookOf(label)),
    ['road', 'road', 'paving', 'lists', 'crops', 'trodden', 'trodden'],
  );
});

test('nothing that is only drawn hides a ground', () => {
  const areas = [
    {label: 'Sink', ground: 'quag', points: line('0,0 50,0 50,50 0,50')},
    {label: 'Bridge', points: SQUARE},
    {label: 'Road', points: line('0,10 90,10 90,20 0,20')},
  ];
  assert.deepEqual(
    laidOut({areas}).plots.map(({look}) => look),
    ['road', 'planks', 'mud'],
  );
});

test('a house has its roof on only if there is no way in', () => {
  const barn = (field) => laidOut({areas: [{label: 'Barn', points: SQUARE}], ...field}).plots[0].look;
  assert.equal(barn({walls: [AROUND_IT]}), 'roof');
  assert.equal(barn({walls: [SQUARE]}), 'house');
  assert.equal(barn({walls: [AROUND_IT], doors: [{points: line('14,10 16,10')}]}), 'house');
});

test('walls and fences are made of what suits their place', () => {
  const made = (label, field) => {
    const areas = [
      {label, points: SQUARE},
      {label: 'Copse', ground: 'woods', points: line('50,50 60,50 60,60')},
    ];
    return laidOut({areas, ...field}).barriers.map(({material}) => material);
  };
  const fences = ['11,15 19,15', '10,10 20,10', '30,30 40,30'].map(line);
  assert.deepEqual(made('Lists', {fences}), ['tilt', 'rails', 'hedge']);
  assert.deepEqual(made('Tent', {walls: fences}), ['stone', 'canvas', 'stone']);
  assert.equal(laidOut({fences}).barriers[0].material, 'rails');
});

test('water has no shore where it meets more water, or leaves the field', () => {
  const areas = [
    {label: 'River', ground: 'deep_water', points: line('10,0 20,0 20,30 10,30')},
    {label: 'Ford', ground: 'shallows', points: line('10,60 20,60 20,30 10,30')},
  ];
  const shores = laidOut({areas}).shores.map((shore) => shore.join(' '));
  assert.deepEqual(shores.sort(), ['10,30 10,0', '10,60 10,30', '20,0 20,30', '20,30 20,60']);
});

const box = (left, right) => ({left, right, top: 0, bottom: 20});

test('a wall in pieces has the stones of a whole one, so they do not tell of a secret door', () => {
  const stones = (...pieces) => {
    const steps = pieces.flatMap((piece) => stepsAlong(line(piece), 2, box(0, 20)));
    return new Set(steps.map(({from, to, draw}) => `${Math.floor((from[0] + to[0]) / 4)} ${draw()}`));
  };
  assert.equal(stones('1,5 15,5').size, 8);
  assert.deepEqual(stones('1,5 6,5', '10,5 6,5', '10,5 15,5'), stones('1,5 15,5'));
});

test('a tree stands in the same place, whichever part of the field is painted', () => {
  const trees = (part) => scattered(part, 3, 1).filter(({at: [x]}) => x > 10 && x < 20);
  const places = (part) => trees(part).map(({at}) => at);
  assert.ok(places(box(0, 20)).length > 20);
  assert.deepEqual(places(box(0, 20)), places(box(10, 45)));
});

test('a small picture shows everyone, and goes beyond the field only for that', () => {
  const knights = [
    [10, 12],
    [70, 12],
  ];
  assert.deepEqual(crop({width: 80, height: 24}, knights, [136, 68]), {left: 6, top: -5, right: 74, bottom: 29});
  assert.deepEqual(crop({width: 80, height: 60}, knights, [160, 80]), {left: 0, top: 0, right: 80, bottom: 40});
});
