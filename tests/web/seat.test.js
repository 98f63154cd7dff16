// What a seat is shown: the fight, or a scene in its place.

import assert from 'node:assert/strict';
import {test} from 'node:test';

globalThis.addEventListener = () => {}; // the seat listens for the page's unloading
const seat = await import('../../client-stub/tiltyard_client/web/shared/seat.js');
const {actor, planFor} = await import('../../client-stub/tiltyard_client/web/shared/planner/plan.js');

const round = (number) => ({round: number, book: 'one', turn: {number, actor: 'hob'}, combatants: {}, prompts: {}});

test('a scene is drawn in place of the fight, which goes on behind it and takes only chat', async () => {
  const commands = [];
  const connection = Object.assign(new EventTarget(), {
    state: round(5),
    status: 'open',
    request: async () => ({}),
    command: async (name) => commands.push(name),
  });
  const animated = [];
  seat.sit(connection);
  seat.onShow(({events}) => animated.push(...events));
  planFor(() => 'hob');

  seat.show({state: round(1), events: []}, [{kind: 'move'}]);
  connection.state = round(6);
  connection.dispatchEvent(new CustomEvent('change', {detail: {events: [{kind: 'wound'}]}}));
  await seat.command('skip', {});
  await seat.command('say', {text: 'Look at this.'});
  assert.deepEqual([seat.state().round, seat.liveState().round, actor()], [1, 6, null]);
  assert.deepEqual(animated, [{kind: 'move'}]);
  assert.deepEqual(commands, ['say']);

  seat.show(null);
  assert.deepEqual([seat.state().round, actor()], [6, 'hob']);
});

test('a seat that is taken again, as when a GM goes back to a scene, hears of each change once', () => {
  const connection = Object.assign(new EventTarget(), {state: round(5), status: 'open', request: async () => ({})});
  const heard = [];
  seat.sit(connection);
  seat.sit(connection);
  seat.onChange(({events}) => heard.push(...events));

  connection.dispatchEvent(new CustomEvent('change', {detail: {events: [{kind: 'pass'}]}}));
  assert.deepEqual(heard, [{kind: 'pass'}]);
});
