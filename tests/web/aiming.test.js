// Aiming an area power, and a hill's contours, with no page and no server.

import assert from 'node:assert/strict';
import {test} from 'node:test';
import {contoursOf} from '../../client-stub/tiltyard_client/web/shared/hills.js';
import {gripOn, wronglyReached} from '../../client-stub/tiltyard_client/web/shared/planner/aiming.js';
import {intentOf} from '../../client-stub/tiltyard_client/web/shared/planner/drafting.js';
import {IDLE, reduce} from '../../client-stub/tiltyard_client/web/shared/planner/reducer.js';

const powers = {
  fireball: {damage: 5, radius: 5},
  breath: {damage: 5, cone: 60},
  mending: {damage: null, heal: 2, radius: 4},
  bolt: {damage: 5},
};
const USE = {maneuver: 'use', targets: ['hob', 'wren'], fields: {power: {choices: Object.keys(powers)}}};
const MOOR = {
  actor: 'sibyl',
  combatants: {
    sibyl: {side: 'crown', at: [0, 0]},
    wren: {side: 'crown', at: [20, 3]},
    hob: {side: 'outlaws', at: [20, 0]},
  },
  options: {maneuvers: [USE], suggestions: []},
  book: {intent: {}, catalog: {powers}},
};

const AIM = {type: 'aim', at: [10, 10]};
const taking = (power) => ({type: 'setFields', fields: {power}});
const planned = (...actions) =>
  [{type: 'choose', maneuver: USE, target: 'hob'}, ...actions].reduce((now, one) => reduce(now, one, MOOR), IDLE).plan;

function aimOfIntent(plan) {
  const {target, at} = intentOf(plan, MOOR);
  return [target, at];
}

test('a place and a target each take the place of the other', () => {
  assert.deepEqual(aimOfIntent(planned(AIM)), [undefined, [10, 10]]);
  assert.deepEqual(aimOfIntent(planned(AIM, {type: 'revise', changes: {target: 'hob'}})), ['hob', undefined]);
});

test('only a power that covers an area keeps a place', () => {
  assert.deepEqual(planned(AIM, taking('breath')).at, [10, 10]);
  assert.equal(planned(AIM, taking('bolt')).at, undefined);
  assert.deepEqual(aimOfIntent(planned(taking('bolt'), AIM)), ['hob', undefined]);
});

test('a burst is dragged by any part of it, and a drag outside is left to the map', () => {
  assert.deepEqual(gripOn(planned(AIM), MOOR, null, [13, 10])([23, 15]), [20, 15]);
  assert.equal(gripOn(planned(AIM), MOOR, null, [16, 10]), null);
});

test('harm is wrong for friends, and help for foes', () => {
  const burst = {reached: ['hob', 'wren']};
  assert.deepEqual(wronglyReached(planned(AIM), burst, MOOR), ['wren']);
  assert.deepEqual(wronglyReached(planned(AIM, taking('mending')), burst, MOOR), ['hob']);
});

test('contours close in evenly on a top', () => {
  const rings = contoursOf([{height: 1, slope: 10}, {label: 'flat'}]).map(
    ({level, rings}) => `${level} ${rings[0].out}`,
  );
  assert.deepEqual(rings, ['0 10', '0.5 5', '1 0']);
});
