// When the planner adds spurs by itself.

import assert from 'node:assert/strict';
import {test} from 'node:test';
import {intentOf} from '../../client-stub/tiltyard_client/web/shared/planner/drafting.js';
import {IDLE, reduce} from '../../client-stub/tiltyard_client/web/shared/planner/reducer.js';

const upTo = (x) => [
  {
    pace: 'gallop',
    jump: false,
    polygons: [
      [
        [0, -9],
        [x, -9],
        [x, 9],
        [0, 9],
      ],
    ],
  },
];
const MOVE = {maneuver: 'move', path: 'required', target: null, charge: false, fields: {spur: {default: false}}};
const ROAD = {
  actor: 'ann',
  combatants: {ann: {side: 'crown', at: [0, 0]}},
  options: {maneuvers: [MOVE], suggestions: [], reach: upTo(60), spur: {meters: 15, reach: upTo(75)}},
  book: {intent: {}, catalog: {powers: {}}},
};

const planTo = (x, road = ROAD) => reduce(IDLE, {type: 'goTo', to: [x, 0]}, road).plan;

test('only a place that spurs alone reach is spurred to', () => {
  assert.deepEqual(
    [50, 70, 80].map((x) => intentOf(planTo(x), ROAD).spur),
    [undefined, true, undefined],
  );
});

test('a player who has said no is not spurred, nor one who has no wind', () => {
  assert.equal(intentOf({...planTo(70), fields: {spur: false}}, ROAD).spur, false);
  const blown = {...ROAD, options: {...ROAD.options, spur: null}};
  assert.equal(intentOf(planTo(70, blown), blown).spur, undefined);
});
