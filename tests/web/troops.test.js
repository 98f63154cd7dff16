// Troops in the planner, the odds and the log, with no page and no server.

import assert from 'node:assert/strict';
import {test} from 'node:test';
import {intentOf} from '../../client-stub/tiltyard_client/web/shared/planner/drafting.js';
import {guessesAt} from '../../client-stub/tiltyard_client/web/shared/planner/guessing.js';
import {journeyFor} from '../../client-stub/tiltyard_client/web/shared/planner/journeying.js';
import {IDLE, reduce} from '../../client-stub/tiltyard_client/web/shared/planner/reducer.js';
import {castOf} from '../../client-stub/tiltyard_client/web/shared/troops/banners.js';
import {
  meantBy,
  reshapes,
  targetsToList,
  withTroops,
} from '../../client-stub/tiltyard_client/web/shared/troops/commanding.js';
import {outlineOf, ranksBehind} from '../../client-stub/tiltyard_client/web/shared/troops/outline.js';
import {fatesOf, lotsOf, massedMarks} from '../../client-stub/tiltyard_client/web/shared/troops/prospects.js';
import {gathered, turnInWords} from '../../client-stub/tiltyard_client/web/shared/troops/turns.js';
import {flashesOf, massed, verdictOf} from '../../client-stub/tiltyard_client/web/table/map/tokens/blows.js';
import {newsOf} from '../../client-stub/tiltyard_client/web/table/panels/news.js';
import {folded, summaryOf} from '../../client-stub/tiltyard_client/web/table/panels/quiet.js';

const PIKES = ['p1', 'p2', 'p3', 'p4'];
const sheet = (name, side, more) => ({name, side, at: [0, 0], conditions: [], ...more});
const STATE = {
  turn: {number: 1, actor: 'kay'},
  combatants: {
    kay: sheet('Kay', 'crown', {rides: 'bay'}),
    l1: sheet('Lancer 1', 'crown', {troop: 'lances', conditions: ['prone']}),
    l2: sheet('Lancer 2', 'crown', {troop: 'lances', rides: 'roan'}),
    roan: sheet('Roan', 'crown', {rider: 'l2'}),
    ...Object.fromEntries(PIKES.map((id) => [id, sheet(`Pike ${id}`, 'town', {troop: 'watch'})])),
  },
  troops: {
    lances: {name: 'The lances', side: 'crown', members: ['l1', 'l2'], at: [5, 5], nerve: 'shaken', player: 'ana'},
    watch: {name: 'The watch', side: 'town', members: PIKES, at: [90, 0], nerve: 'firm'},
  },
};
const CAST = castOf(STATE);

function situationOf(actor) {
  const own = actor === 'lances' ? {troop_fields: {formation: {}, ranks: {}, heading: {}}} : {};
  const common = {path: 'optional', target: 'required', fields: {}, troops: [], ...own};
  const maneuvers = [
    {...common, maneuver: 'move', path: own.troop_fields ? 'optional' : 'required', target: null, targets: null},
    {...common, maneuver: 'charge', weapons: ['lance'], targets: PIKES, troops: ['watch']},
    {...common, maneuver: 'rally', targets: ['l1', 'l2'], troops: ['lances']},
  ];
  const options = withTroops({maneuvers, suggestions: [], paces: [{up_to: 48}]}, CAST);
  return {actor, combatants: CAST, options, book: {intent: {}, catalog: {powers: {}, weapons: {}}}};
}
const KAY = situationOf('kay');
const LANCES = situationOf('lances');
const planned = (situation, ...actions) => actions.reduce((now, action) => reduce(now, action, situation), IDLE).plan;
const sent = (plan, situation) => JSON.parse(JSON.stringify(intentOf(plan, situation)));

test('a banner has its troop’s name, place and nerve, and rides if those in its ranks do', () => {
  const {name, at, conditions, rides, player, troop} = CAST.lances;
  assert.deepEqual(
    [name, at, conditions, rides, player, troop],
    ['The lances', [5, 5], ['shaken'], 'roan', 'ana', null],
  );
});

test('a new formation is a move with no path, and stays with the plan as it gains a place and a maneuver', () => {
  const wedge = {type: 'reshape', fields: {formation: 'wedge'}};
  assert.ok(reshapes(planned(LANCES, wedge)));
  assert.deepEqual(sent(planned(LANCES, wedge), LANCES), {actor: 'lances', maneuver: 'move', formation: 'wedge'});
  const charge = {type: 'choose', maneuver: LANCES.options.maneuvers[1], target: 'watch'};
  const whole = planned(LANCES, wedge, {type: 'goTo', to: [9, 9]}, {type: 'reshape', fields: {heading: 0}}, charge);
  assert.deepEqual(sent(whole, LANCES), {
    actor: 'lances',
    maneuver: 'charge',
    target: 'watch',
    weapon: 'lance',
    to: [9, 9],
    formation: 'wedge',
    heading: 0,
  });
});

test('pointing at a member means its troop, and only someone alone can then pick a member out', () => {
  assert.equal(meantBy(null, KAY, 'p2'), 'watch');
  assert.equal(meantBy(guessesAt(null, KAY, 'watch').plans[0], KAY, 'p2'), 'p2');
  assert.equal(meantBy(guessesAt(null, LANCES, 'watch').plans[0], LANCES, 'p2'), 'watch');
});

test('a list of targets has the members only of the troop that is aimed at', () => {
  const {targets} = KAY.options.maneuvers[1];
  assert.deepEqual(targetsToList(targets, undefined, CAST), ['watch']);
  assert.deepEqual(targetsToList(targets, 'p3', CAST), ['watch', ...PIKES]);
});

test('pointing at shaken friends rallies them, and Rally begins with the only troop that needs it', () => {
  const [guess] = guessesAt(null, KAY, meantBy(null, KAY, 'roan')).plans;
  assert.deepEqual([guess.maneuver, guess.target], ['rally', 'lances']);
  assert.equal(planned(LANCES, {type: 'choose', maneuver: LANCES.options.maneuvers[2]}).target, 'lances');
});

test('a plan keeps a troop as its target while others act, until the troop is disbanded', () => {
  const charge = {type: 'choose', maneuver: KAY.options.maneuvers[1], target: 'watch'};
  const changed = (now) => planned(KAY, charge, {type: 'fightChanged', before: STATE, now, undone: false}).target;
  assert.equal(changed({...STATE}), 'watch');
  assert.equal(changed({...STATE, troops: {}}), undefined);
});

test('a troop lines up on a troop that is too far to charge', () => {
  const plan = {maneuver: 'charge', target: 'p1', weapon: 'lance', path: []};
  assert.deepEqual(journeyFor(plan, LANCES, true), {actor: 'lances', task: {kind: 'line_up', who: 'watch'}});
});

test('what may become of a troop is worded by the nerve that it has', () => {
  const words = (nerve, stands, shaken, routed) => fatesOf({stands, shaken, routed}, nerve).map((fate) => fate.words);
  assert.deepEqual(words('firm', 0.6, 0.29, 0.11), ['stand', 'are shaken', 'run']);
  assert.deepEqual(words('shaken', 0, 0.5, 0.5), ['stay shaken', 'run']);
  assert.deepEqual(words('routed', 0, 0.3, 0.7), ['stop running', 'run on']);
});

test('many members’ odds are one row of means, and many like marks are one', () => {
  const risk = {hit: 0.5, damage: 2, down: 0.25, out: 0.125};
  const [watch, kay] = lotsOf([...PIKES.map((id) => [id, risk]), ['kay', risk]], CAST);
  assert.deepEqual(watch, {id: 'watch', name: 'The watch', several: true, hit: 2, damage: 8, down: 1, out: 0.5});
  assert.deepEqual([kay.name, kay.several], ['Kay', false]);
  const held = PIKES.map((by) => ({kind: 'held', by, target: 'l2', odds: {hit: 0.4}}));
  assert.deepEqual(
    massedMarks(held).map(({brief}) => brief),
    ['4 held attacks: about 1.6 hit'],
  );
});

test('an outline is squared to the heading, and a drawn front is filled in even ranks', () => {
  const {corners} = outlineOf(
    [
      [0, 0],
      [6, 2],
    ],
    90,
    1,
  );
  assert.deepEqual(
    corners.map((corner) => corner.map(Math.round)),
    [
      [7, 3],
      [-1, 3],
      [-1, -1],
      [7, -1],
    ],
  );
  const ranks = ranksBehind({middle: [0, 0], width: 9, heading: 0}, 16, 1.5);
  assert.deepEqual(
    ranks.map((rank) => rank.length),
    [6, 6, 4],
  );
});

const part = (kind, ...about) => ({kind, about, part_of: 'watch', amount: 2});
const OPENING = {kind: 'troop', actor: 'watch', text: 'The watch: striking at Kay.', about: ['watch', 'kay']};
const BLOWS = [part('move', 'p1'), part('attack', 'p1', 'kay'), part('hit', 'p1', 'kay'), part('wound', 'kay')];
const REST = [part('unhorsed', 'kay'), part('attack', 'p2', 'l2'), part('miss', 'l2'), part('out', 'p2')];

test('a troop’s turn is one line, across chat, and a test of nerve stands apart', () => {
  const apart = [{kind: 'say'}, {kind: 'nerve'}];
  const {told, parts} = gathered([OPENING, ...BLOWS, ...apart, ...REST]);
  assert.deepEqual(told, [OPENING, ...apart]);
  const line = 'The watch: striking at Kay. 1 of 2 hit. Kay: −2, unhorsed. The watch: 1 out.';
  assert.equal(turnInWords(OPENING, parts.get(OPENING), CAST), line);
  const {all} = newsOf([OPENING, ...BLOWS, ...REST], (id) => id === 'kay');
  assert.deepEqual(
    all.map(({opening}) => opening),
    [OPENING],
  );
});

test('a turn whose heading was not seen is still one line', () => {
  const {told, parts} = gathered(BLOWS);
  assert.equal(told.length, 1);
  assert.equal(turnInWords(told[0], parts.get(told[0]), CAST), 'The watch: 1 of 1 hit. Kay: −2.');
});

test('in a run of quiet turns a troop is named, and not its members', () => {
  const march = [{...OPENING, text: 'The watch: moving.'}, part('move', 'p1')].map((one) => ({
    ...one,
    seq: 1,
    quiet: true,
  }));
  const events = [...march, {seq: 2, kind: 'wait', about: ['Kay'], quiet: true}];
  const [run] = folded(gathered(events).told, new Set(events));
  assert.equal(summaryOf(run, String), 'Kay waits. The watch: moving.');
});

test('the map shows a troop’s losses and its rout as one', () => {
  const rout = {kind: 'nerve', nerve: 'routed', cause: 'losses', about: ['watch']};
  const events = [part('wound', 'p1'), part('out', 'p1'), part('wound', 'p2'), part('unhurt', 'p3'), rout];
  const flashes = massed(flashesOf(events), (id) => CAST[id].troop);
  assert.deepEqual([...flashes.keys()], ['watch']);
  assert.equal(verdictOf(flashes.get('watch')), '1 out, 1 hurt. Routed!');
});

test('a shaken troop that stands is not shown to flinch again, and one that has just flinched is', () => {
  const tried = (stood) => ({kind: 'nerve', nerve: 'shaken', cause: 'shock', stood, about: ['watch']});
  assert.equal(verdictOf(flashesOf([tried(true)]).get('watch')), 'They stand');
  assert.equal(verdictOf(flashesOf([tried(false), tried(true)]).get('watch')), 'Shaken!');
});
