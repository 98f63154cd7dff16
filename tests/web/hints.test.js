// Which hint a newcomer is given, and where it stands.

import assert from 'node:assert/strict';
import {test} from 'node:test';
import {hintFor, wantsHints} from '../../client-stub/tiltyard_client/web/table/hints/choosing.js';
import {placeBeside} from '../../client-stub/tiltyard_client/web/table/hints/placing.js';

const person = (side, x, more) => ({kind: 'person', side, at: [x, 0], conditions: [], ...more});
const troop = (side, more) => ({side, fighting: 8, morale: 'steady', nerve: 'firm', ...more});

const MOVE = {path: 'required', target: null, charge: false, unavailable: null};
const CHARGE = {path: 'optional', target: 'required', charge: true, targets: ['far', 'friend', 'fallen', 'near']};
const MY_TURN = {
  me: 'ann',
  cast: {
    ann: person('crown', 0, {name: 'Ann', rides: 'bay'}),
    friend: person('crown', 2),
    fallen: person('outlaws', 5, {conditions: ['incapacitated']}),
    near: person('outlaws', 30),
    far: person('outlaws', 60),
  },
  troops: {},
  isMyTurn: true,
  maneuvers: [MOVE, CHARGE],
  plan: null,
  hasRolled: false,
  tap: 'Tap',
};
const WAITING = {...MY_TURN, isMyTurn: false};
const riding = {...MY_TURN, plan: {maneuver: MOVE, preview: {length: 20, marks: []}}};
const charging = ({marks = [], odds = {}} = {}) => ({
  ...MY_TURN,
  plan: {maneuver: CHARGE, preview: {length: 30, marks}, odds},
});

const given = (moment, ...seen) => hintFor(moment, {seen, showing: null});

test('the first turn begins with steering, and points at the player’s own token', () => {
  assert.deepEqual(given(MY_TURN), {
    id: 'steer',
    text: 'You play Ann. Tap a shaded place to go there. The color shows how fast you would ride.',
    subject: {token: 'ann'},
  });
});

test('nothing is said of steering or charging while others act, or before the options have come', () => {
  assert.equal(given(WAITING), null);
  assert.equal(given({...MY_TURN, maneuvers: []}), null);
});

test('a hint stays while it applies, and is not given again', () => {
  assert.equal(hintFor(MY_TURN, {seen: ['steer'], showing: 'steer'}).id, 'steer');
  assert.equal(hintFor(riding, {seen: ['steer'], showing: 'steer'}).id, 'wheel');
  assert.equal(given(MY_TURN, 'steer', 'charge'), null);
});

test('one that is showing is not pushed aside by another', () => {
  assert.equal(hintFor({...MY_TURN, hasRolled: true}, {seen: ['rolls'], showing: 'rolls'}).id, 'rolls');
});

test('someone on foot is not told how a horse turns', () => {
  assert.equal(given({...riding, cast: {ann: person('crown', 0)}}), null);
});

test('the hint on charging points at the nearest enemy who still fights', () => {
  assert.deepEqual(given(MY_TURN, 'steer').subject, {token: 'near'});
  assert.equal(given({...MY_TURN, maneuvers: [MOVE, {...CHARGE, unavailable: 'It needs a mount.'}]}, 'steer'), null);
});

test('it passes over a set pike for someone a little farther off', () => {
  const cast = {...MY_TURN.cast, near: person('outlaws', 50, {conditions: ['ready']})};
  assert.deepEqual(given({...MY_TURN, cast}, 'steer').subject, {token: 'far'});
});

test('a charge’s odds are explained once they are there, and a held attack before them', () => {
  assert.equal(given(charging({odds: null})), null);
  assert.equal(given(charging()).id, 'odds');
  assert.equal(given(charging({marks: [{kind: 'held'}]})).id, 'held');
  assert.equal(given(charging({marks: [{kind: 'held'}]}), 'held').id, 'odds');
});

test('spurs are explained where they are all that a plan lacks', () => {
  assert.equal(given({...MY_TURN, plan: {maneuver: CHARGE, needsSpurs: false}}), null);
  assert.equal(given({...MY_TURN, plan: {maneuver: CHARGE, needsSpurs: true}}).id, 'spurs');
});

test('nerve is taught on the enemy’s timid troop, and never on one’s own, the fearless or the routed', () => {
  const unbreakable = {
    ours: troop('crown', {morale: 'timid'}),
    guard: troop('outlaws', {morale: 'fearless'}),
    fled: troop('outlaws', {nerve: 'routed'}),
    slain: troop('outlaws', {fighting: 0}),
  };
  assert.equal(given({...WAITING, troops: unbreakable}), null);
  const troops = {...unbreakable, pikes: troop('outlaws'), levy: troop('outlaws', {morale: 'timid'})};
  assert.deepEqual(given({...WAITING, troops}).subject, {token: 'levy'});
});

test('strain is explained by a plan that tries a troop’s nerve, and shaking by a troop that is shaken', () => {
  assert.equal(given(charging({odds: {troops: {levy: {rolls: []}}}}), 'odds'), null);
  assert.equal(given(charging({odds: {troops: {levy: {rolls: [{}]}}}}), 'odds').id, 'strain');
  assert.equal(given({...WAITING, troops: {levy: troop('outlaws')}}, 'nerve'), null);
  assert.equal(given({...WAITING, troops: {levy: troop('outlaws', {nerve: 'shaken'})}}, 'nerve').id, 'shaken');
});

test('a table of real players gets hints only where they were asked for', () => {
  const unasked = {declined: false, askedAt: null};
  const tried = {encounter: 'try', alone: true, players: ['you']};
  const real = {encounter: 'week-1', alone: false, players: ['ana']};
  assert.equal(wantsHints(tried, unasked), true);
  assert.equal(wantsHints(tried, {...unasked, declined: true}), false);
  assert.equal(wantsHints({...tried, players: ['you', 'ben']}, unasked), false);
  assert.equal(wantsHints(real, unasked), false);
  assert.equal(wantsHints(real, {...unasked, askedAt: 'try'}), false);
  assert.equal(wantsHints(real, {...unasked, askedAt: 'week-1'}), true);
});

test('on a wide screen a hint lies over the map, and beside its subject', () => {
  const map = {left: 300, top: 100, right: 900, bottom: 700};
  const beside = (x, y) =>
    placeBeside({left: x - 20, top: y - 20, right: x + 20, bottom: y + 20}, map, {width: 200, height: 80});
  assert.deepEqual(beside(600, 400), {left: 500, top: 286, arrow: 'bottom', along: 100});
  assert.deepEqual(beside(600, 500), {left: 500, top: 534, arrow: 'top', along: 100});
  assert.deepEqual(beside(330, 130), {left: 308, top: 164, arrow: 'top', along: 22});
  assert.deepEqual(beside(150, 670), {left: 314, top: 612, arrow: 'left', along: 58});
  assert.deepEqual(beside(1000, 400), {left: 686, top: 360, arrow: 'right', along: 40});
});
