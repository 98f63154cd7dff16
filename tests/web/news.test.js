// What a seat is told of the latest events: on the Turn tab, and on the map.

import assert from 'node:assert/strict';
import {test} from 'node:test';
import {flashesOf, verdictOf} from '../../client-stub/tiltyard_client/web/table/map/tokens/blows.js';
import {lastClash, newsOf, wording} from '../../client-stub/tiltyard_client/web/table/panels/news.js';

const event = (kind, text, ...about) => ({kind, text, about});
const ROUND = event('round', 'A new round.');
const moves = (id) => event('move', `${id} moves.`, id);
const hits = (id, target) => [
  event('attack', `${id} strikes at ${target}.`, id, target),
  {...event('roll', 'Dice.', id), roll: 'attack', faces: [7, 2]},
  event('hit', `${id} hits ${target}.`, id, target),
];
const unhurt = (id) => event('unhurt', `${id} takes no harm.`, id);
const wound = (id, amount) => ({...event('wound', `${id} takes ${amount}.`, id), amount});
const toldToAda = (...events) => newsOf(events.flat(), (id) => id === 'Ada').all.map(wording);

test('one’s own blow stays while others act, in order with a blow taken', () => {
  const own = [...hits('Ada', 'Hob'), wound('Hob', 3), moves('Ada')];
  assert.deepEqual(toldToAda(ROUND, own, moves('Tom'), hits('Hob', 'Ada'), unhurt('Ada'), moves('Ned'), moves('Sam')), [
    'Ada hits Hob. Hob takes 3.',
    'Hob hits Ada. Ada takes no harm.',
    'Sam moves.',
  ]);
});

test('a blow is old once one has acted again, or after the next round', () => {
  const blow = [ROUND, ...hits('Hob', 'Ada'), wound('Ada', 1)];
  assert.deepEqual(toldToAda(blow, ROUND, moves('Tom')), ['Hob hits Ada. Ada takes 1.', 'Tom moves.']);
  assert.deepEqual(toldToAda(blow, ROUND, moves('Ada')), ['Ada moves.']);
  assert.deepEqual(toldToAda(blow, ROUND, moves('Tom'), ROUND, moves('Tom')), ['Tom moves.']);
});

test('riding on does not push off the charge before it', () => {
  const told = toldToAda(hits('Ada', 'Hob'), moves('Tom'), hits('Tom', 'Ned'), moves('Tom'));
  assert.deepEqual(told, ['Ada hits Hob.', 'Tom hits Ned.']);
});

test('chat does not part a blow from its wound', () => {
  const told = toldToAda(hits('Hob', 'Ada'), event('say', 'Ouch.'), wound('Ada', 2));
  assert.deepEqual(told, ['Hob hits Ada. Ada takes 2.', 'Ouch.']);
});

test('the map stays on a blow until someone else acts', () => {
  assert.deepEqual(lastClash([...hits('Ada', 'Hob'), moves('Ada'), ROUND]), ['Ada', 'Hob']);
  assert.deepEqual(lastClash([...hits('Ada', 'Hob'), moves('Tom')]), []);
});

test('the map shows the attack’s dice and the sum of the wounds, and no initiative', () => {
  const rolled = (roll, id) => ({...event('roll', 'Dice.', id), roll, faces: [1]});
  const flashes = flashesOf([
    rolled('initiative', 'Tom'),
    rolled('footing', 'Ada'),
    ...hits('Ada', 'Hob'),
    rolled('damage', 'Ada'),
    wound('Hob', 3),
    event('unhorsed', 'Hob falls.', 'Hob'),
    wound('Hob', 2),
  ]);
  assert.deepEqual([...flashes.keys()], ['Ada', 'Hob']);
  assert.deepEqual(flashes.get('Ada').roll.faces, [7, 2]);
  assert.equal(verdictOf(flashes.get('Hob')), '−5 Unhorsed');
});

test('someone killed is shown as out, though they then fall from the saddle', () => {
  const flashes = flashesOf([
    wound('Hob', 11),
    event('out', 'Hob dies.', 'Hob'),
    event('unhorsed', 'Hob falls.', 'Hob'),
  ]);
  assert.equal(verdictOf(flashes.get('Hob')), '−11 Out');
});

test('a wound is not pushed off by later blows that did no harm', () => {
  const glancing = (id) => [...hits(id, 'Ada'), unhurt('Ada')];
  const told = toldToAda(ROUND, hits('Hob', 'Ada'), wound('Ada', 2), glancing('Ned'), glancing('Sam'), glancing('Tom'));
  assert.deepEqual(told, [
    'Hob hits Ada. Ada takes 2.',
    'Sam hits Ada. Ada takes no harm.',
    'Tom hits Ada. Ada takes no harm.',
  ]);
});
