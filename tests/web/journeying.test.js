// Rides of several turns and runs of quiet ones, with no page and no server.

import assert from 'node:assert/strict';
import {test} from 'node:test';
import {
  blank,
  isWorthRiding,
  journeyFor,
  recollected,
} from '../../client-stub/tiltyard_client/web/shared/planner/journeying.js';
import {folded, summaryOf, withoutUnplayedRound} from '../../client-stub/tiltyard_client/web/table/panels/quiet.js';

const FIELD = {
  actor: 'kay',
  combatants: {kay: {side: 'crown', at: [0, 0], rides: 'bay'}, hob: {side: 'outlaws', at: [20, 0]}},
  options: {
    paces: [{up_to: 48}],
    maneuvers: [
      {maneuver: 'move', path: 'required'},
      {maneuver: 'attack', target: 'required', weapons: ['lance', 'bow', 'sword']},
    ],
  },
  book: {catalog: {weapons: {lance: {use: 'lance'}, bow: {use: 'bow'}}}},
};
const taskFor = (plan, refused) => journeyFor({path: [], fields: {}, ...plan}, FIELD, refused)?.task;

test('a far place is asked about at once, and a near one only once it is refused', () => {
  assert.deepEqual(taskFor({maneuver: 'move', to: [90, 0]}, false), {kind: 'go', to: [90, 0]});
  assert.equal(taskFor({maneuver: 'move', to: [9, 0]}, false), undefined);
  assert.deepEqual(taskFor({maneuver: 'move', path: [[9, 0]]}, true), {kind: 'go', to: [9, 0]});
  assert.equal(taskFor({maneuver: 'move', path: [[90, 0]], byHand: true}, true), undefined);
});

test('a refused blow means lining up, and a refused shot does not', () => {
  assert.deepEqual(taskFor({maneuver: 'attack', target: 'hob', weapon: 'lance'}, true), {kind: 'line_up', who: 'hob'});
  assert.equal(taskFor({maneuver: 'attack', target: 'hob', weapon: 'bow'}, true), undefined);
});

test('a refused choice is left to be mended, with no ride offered in its place', () => {
  const blow = {maneuver: 'attack', target: 'hob', weapon: 'lance'};
  for (const fields of [{control_dice: 6}, {control_dice: 0}, {willpower: 'attack'}, {cover: 'kay'}, {spur: true}]) {
    assert.equal(taskFor({...blow, fields}, true), undefined);
  }
  assert.equal(taskFor({...blow, weapon: 'sword'}, true), undefined);
  assert.deepEqual(taskFor({...blow, fields: {control_dice: null, spur: false}}, true), {kind: 'line_up', who: 'hob'});
});

test('no choice would mend a plan that goes too far', () => {
  assert.deepEqual(taskFor({maneuver: 'move', to: [90, 0], fields: {spur: true}}, true), {kind: 'go', to: [90, 0]});
});

test('a ride is not offered if it would be handed back at once', () => {
  assert.ok(isWorthRiding({task: {kind: 'go'}, turns: [{}, {risk: 'A fence'}]}));
  assert.ok(!isWorthRiding({task: {kind: 'go'}, turns: [{risk: 'A fence'}, {}]}));
});

test('the reason for a turn that came back lasts until the rider acts', () => {
  const back = {kind: 'task', why: 'lined_up', about: ['kay']};
  const memory = recollected(blank(), [back, {kind: 'wait', about: ['hob']}]);
  assert.equal(memory.handedBack.get('kay'), back);
  const later = recollected(memory, [{kind: 'attack', actor: 'kay', target: 'hob', charge: 'kay'}]);
  assert.deepEqual([later.handedBack.size, later.charged.get('kay')], [0, 'hob']);
});

test('quiet turns fold into one line, through a round that has no others', () => {
  const quiet = (seq, kind, id) => ({seq, kind, about: [id], quiet: true});
  const run = [quiet(1, 'move', 'Hob'), {seq: 1, kind: 'round'}, quiet(2, 'wait', 'Wat'), quiet(3, 'move', 'Maud')];
  const rest = [{seq: 3, kind: 'round'}, quiet(4, 'wait', 'Wat'), {seq: 5, kind: 'attack'}];
  const events = [...run, ...rest];
  assert.deepEqual(folded(events, new Set(events)), [run, ...rest]);
  assert.equal(summaryOf(run, String), 'Hob and Maud move; Wat waits.');
});

test('no new round is told after a victory, unless play goes on', () => {
  const told = (...kinds) => withoutUnplayedRound(kinds.map((kind) => ({kind}))).map(({kind}) => kind);
  assert.deepEqual(told('round', 'attack', 'victory', 'round', 'phase'), ['round', 'attack', 'victory', 'phase']);
  assert.deepEqual(told('victory', 'round', 'move'), ['victory', 'round', 'move']);
  assert.deepEqual(told('phase', 'round'), ['phase', 'round']);
});
