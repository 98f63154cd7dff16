// The planner, with no page and no server.

import assert from 'node:assert/strict';
import {test} from 'node:test';
import {intentOf, powersKeptBack, whyNot} from '../../client-stub/tiltyard_client/web/shared/planner/drafting.js';
import {guessesAlong, guessesAt} from '../../client-stub/tiltyard_client/web/shared/planner/guessing.js';
import {IDLE, reduce} from '../../client-stub/tiltyard_client/web/shared/planner/reducer.js';
import {ownRisks, rollsAhead, settings} from '../../client-stub/tiltyard_client/web/shared/planner/weighing.js';

/** So that a reducer that changes what it is given throws. */
function frozen(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

const maneuver = (name, more) => ({
  maneuver: name,
  path: 'optional',
  target: 'required',
  charge: false,
  fields: {},
  ...more,
});
const MOVE = maneuver('move', {path: 'required', target: null});
const STRIKE = maneuver('strike', {
  targets: ['hob', 'maud', 'wren'],
  weapons: ['sword'],
  fields: {cover: {}, willpower: {}},
});
const CHARGE = maneuver('charge', {targets: ['hob'], weapons: ['lance'], charge: true, fields: {willpower: {}}});
const USE = maneuver('use', {targets: ['hob', 'wren'], fields: {power: {choices: ['mend', 'bolt']}}});

const YARD = frozen({
  actor: 'aldric',
  combatants: {
    aldric: {side: 'crown', at: [0, 0], in_hand: 'lance'},
    wren: {side: 'crown', at: [0, 5], behind: 'horse'},
    hob: {side: 'outlaws', at: [20, 0]},
    maud: {side: 'outlaws', at: [20, 5]},
  },
  options: {maneuvers: [MOVE, STRIKE, CHARGE, USE], suggestions: []},
  book: {intent: {}, catalog: {powers: {mend: {heal: 2, damage: null}, bolt: {heal: 0, damage: 4}}}},
});

const play = (actions, situation = YARD) =>
  actions.reduce((now, action) => frozen(reduce(now, action, situation)), IDLE);
const after = (...actions) => play(actions);
const sent = ({plan}) => JSON.parse(JSON.stringify(intentOf(plan, YARD)));

const STRIKE_HOB = {type: 'choose', maneuver: STRIKE, target: 'hob'};
const ORDER = {type: 'order', id: Symbol(), summary: 'Strike: Hob'};

test('a place, with nothing chosen, is a move there', () => {
  assert.deepEqual(sent(after({type: 'goTo', to: [5, 5]})), {actor: 'aldric', maneuver: 'move', to: [5, 5]});
});

test('a passenger cannot steer, and no one can before the options have come', () => {
  assert.equal(play([{type: 'goTo', to: [5, 5]}], {...YARD, actor: 'wren'}).plan, null);
  assert.equal(play([{type: 'goTo', to: [5, 5]}], {...YARD, options: undefined}).plan, null);
});

test('another maneuver keeps the place, the target and the modifier, but no Willpower or foreign field', () => {
  const fields = {cover: true, willpower: 'attack', modifier: {dice: 1}};
  const changed = after(
    STRIKE_HOB,
    {type: 'goTo', to: [18, 0]},
    {type: 'setFields', fields},
    {type: 'choose', maneuver: CHARGE},
  );
  assert.deepEqual(sent(changed), {
    actor: 'aldric',
    maneuver: 'charge',
    target: 'hob',
    weapon: 'lance',
    to: [18, 0],
    modifier: {dice: 1},
  });
});

test('a target that the new maneuver cannot take is dropped', () => {
  assert.equal(after({...STRIKE_HOB, target: 'maud'}, {type: 'choose', maneuver: CHARGE}).plan.target, undefined);
});

test('the first power offered is one that suits the target', () => {
  assert.equal(after({type: 'choose', maneuver: USE, target: 'hob'}).plan.fields.power, 'bolt');
  assert.equal(after({type: 'choose', maneuver: USE, target: 'wren'}).plan.fields.power, 'mend');
});

test('a new target drops a suggested path, and keeps one laid by hand', () => {
  const path = [[18, 0]];
  const turn = {type: 'revise', changes: {target: 'maud'}};
  const intent = {actor: 'aldric', maneuver: 'strike', target: 'hob', path};
  assert.deepEqual(after({type: 'weigh', intent}, turn).plan.path, []);
  assert.deepEqual(after(STRIKE_HOB, {type: 'lay', places: path, shown: []}, turn).plan.path, path);
});

test('a height with no way goes straight up, and is cleared with the way', () => {
  const climb = {type: 'flyAt', height: 6, shown: []};
  assert.deepEqual(sent(after(climb)).to, [0, 0, 6]);
  assert.equal(after(climb, {type: 'revise', changes: {to: undefined, path: []}}).plan.height, undefined);
});

test('a waypoint that is moved keeps its altitude', () => {
  assert.deepEqual(after({type: 'lay', places: [[9, 1]], shown: [[8, 0, 4]]}).plan.path, [[9, 1, 4]]);
});

test('pointing at a foe tries a suggestion first, and then the weapon in hand', () => {
  const tried = (situation) => guessesAt(null, situation, 'hob').plans.map((plan) => plan.maneuver);
  const suggestions = [{actor: 'aldric', maneuver: 'strike', target: 'hob'}];
  assert.deepEqual(tried(YARD), ['charge', 'strike', 'use']);
  assert.deepEqual(tried({...YARD, options: {...YARD.options, suggestions}}), ['strike', 'charge', 'use']);
});

test('pointing at a friend is no attack', () => {
  assert.equal(guessesAt(null, YARD, 'wren'), null);
});

test('a drawn line is tried as it is, and then only as a place', () => {
  const [asDrawn, toItsEnd] = guessesAlong(null, YARD, [[4, 0]]).plans;
  assert.deepEqual([asDrawn.path, asDrawn.to], [[[4, 0]], undefined]);
  assert.deepEqual([toItsEnd.path, toItsEnd.to], [[], [4, 0]]);
});

test('a refused guess gives way to a better one, unless the player has taken it in hand', () => {
  const [guess, better] = guessesAt(null, YARD, 'hob').plans;
  const opened = {type: 'guess', plan: guess, tentative: true};
  const judged = {type: 'judged', guess, better, shown: []};
  assert.deepEqual(after(opened, judged), {...IDLE, plan: better});
  assert.equal(after(opened, {type: 'goTo', to: [9, 9]}, judged).plan.maneuver, 'charge');
  assert.equal(after(opened, {type: 'setFields', fields: {willpower: 'attack'}}, judged).plan.maneuver, 'charge');
  assert.deepEqual(after(opened, {type: 'cancel'}, judged), IDLE);
});

test('an order holds its plan, and can be canceled until it is sent', () => {
  assert.equal(after(STRIKE_HOB, ORDER, {type: 'choose', maneuver: CHARGE}).plan.maneuver, 'strike');
  assert.deepEqual(after(STRIKE_HOB, ORDER, {type: 'cancel'}), IDLE);
  assert.equal(after(STRIKE_HOB, ORDER, {type: 'sent'}, {type: 'cancel'}).order.sent, true);
});

test('a refused order leaves its plan to be mended, and one that is taken ends it', () => {
  const answered = (taken) => after(STRIKE_HOB, ORDER, {type: 'sent'}, {type: 'answered', id: ORDER.id, taken});
  assert.deepEqual(answered(false), after(STRIKE_HOB));
  assert.deepEqual(answered(true), IDLE);
});

test('a plan ends with its actor’s turn, but outlasts the turn of another and an undo', () => {
  const passing = (actor, undone) => ({
    type: 'fightChanged',
    before: {turn: {number: 1, actor}},
    now: {turn: {number: 2, actor: 'maud'}, combatants: YARD.combatants},
    undone,
  });
  assert.equal(after(STRIKE_HOB, passing('aldric', false)).plan, null);
  assert.equal(after(STRIKE_HOB, passing('hob', false)).plan.target, 'hob');
  assert.equal(after(STRIKE_HOB, passing('aldric', true)).plan.target, 'hob');
});

test('a plan forgets a target that has gone', () => {
  const now = {turn: {number: 1, actor: 'aldric'}, combatants: {aldric: {}}};
  assert.equal(after(STRIKE_HOB, {type: 'fightChanged', before: now, now}).plan.target, undefined);
});

test('pointing at a foe takes a suggestion’s weapon and path, and none of its fields', () => {
  const idea = {actor: 'aldric', maneuver: 'strike', target: 'hob', weapon: 'axe', path: [[18, 0]]};
  const guessed = (suggestion) => {
    const options = {...YARD.options, suggestions: [suggestion]};
    return sent({plan: guessesAt(null, {...YARD, options}, 'hob').plans[0]});
  };
  assert.deepEqual(guessed(idea), idea);
  assert.deepEqual(guessed({...idea, cover: 'horse'}), {
    actor: 'aldric',
    maneuver: 'strike',
    target: 'hob',
    weapon: 'axe',
  });
});

test('a held attack faces the likeliest charger, after a step too, until the player says otherwise', () => {
  const ready = {type: 'choose', maneuver: {...STRIKE, maneuver: 'ready', target: 'optional', likeliest: 'maud'}};
  const back = {type: 'goTo', to: [-3, 0]};
  assert.equal(after(ready, back).plan.target, 'maud');
  assert.equal(after(back, ready).plan.target, 'maud');
  assert.equal(after(STRIKE_HOB, ready).plan.target, 'hob');
  assert.equal(after(ready, {type: 'revise', changes: {target: undefined}}, back).plan.target, undefined);
});

test('a friend is not kept as the target of a bolt or a blow, nor a foe as that of a mending', () => {
  const on = (target) => ({type: 'choose', maneuver: USE, target});
  const power = (name) => ({type: 'setFields', fields: {power: name}});
  assert.equal(after(on('wren'), power('bolt')).plan.target, undefined);
  assert.equal(after(on('hob'), power('mend')).plan.target, undefined);
  assert.equal(after(on('wren'), {type: 'choose', maneuver: STRIKE}).plan.target, undefined);
  assert.equal(after(on('wren'), power('mend')).plan.target, 'wren');
});

test('a friend who is picked for a bolt stays its target', () => {
  const picked = {type: 'revise', changes: {target: 'wren'}};
  const willed = {type: 'setFields', fields: {willpower: 'attack'}};
  assert.equal(after({type: 'choose', maneuver: USE, target: 'hob'}, picked, willed).plan.target, 'wren');
});

test('all that a plan sets is listed, be it set by the way that was found', () => {
  const {plan} = after(STRIKE_HOB, {type: 'setFields', fields: {willpower: null}});
  const listed = settings(plan, {intent: {cover: 'horse', willpower: 'attack'}}, YARD);
  assert.deepEqual(listed, [{name: 'cover', spec: {}, value: 'horse'}]);
});

test('one’s own risk is that of the actor, the passenger and the mount, where they have any', () => {
  const hurt = {damage: 1, down: 0.5, out: 0};
  const odds = {combatants: {hob: hurt, horse: hurt, aldric: hurt, wren: {damage: 0, down: 0, out: 0}}};
  const combatants = {aldric: {rides: 'horse'}, wren: {rides: 'horse'}, horse: {}, hob: {}};
  const risked = ownRisks(odds, {actor: 'aldric', combatants});
  assert.deepEqual(risked, [
    ['aldric', hurt],
    ['horse', hurt],
  ]);
});

test('the rolls ahead are the actor’s own, and a mount’s attack is not among them', () => {
  const {plan} = after(STRIKE_HOB);
  const rolls = [
    {roll: 'command', for: 'aldric'},
    {roll: 'attack', for: 'horse'},
  ];
  assert.deepEqual(rollsAhead(plan, undefined, YARD), ['attack']);
  assert.deepEqual(rollsAhead(plan, {rolls, odds: null}, YARD), ['command']);
  assert.deepEqual(rollsAhead(plan, {rolls, odds: {rolls: ['command', 'soak']}}, YARD), ['command', 'soak']);
});

test('a blow that reaches no one is left off the menu, and pointing at a foe still tries it', () => {
  const far = {...STRIKE, unavailable: null, out_of_reach: 'Too far.'};
  assert.equal(whyNot(far), 'Too far.');
  assert.equal(
    guessesAt(null, {...YARD, options: {maneuvers: [far], suggestions: []}}, 'hob').otherwise.maneuver,
    'strike',
  );
});

test('a power that reaches no foe is kept back only if it is one for foes', () => {
  const book = {catalog: {powers: {bolt: {damage: 4}, healing: {damage: null, heal: 2}}}};
  const use = {powers_out_of_reach: {bolt: 'Too far.', healing: 'Too far.'}};
  assert.deepEqual([...powersKeptBack(use, book)], [['bolt', 'Too far.']]);
});

test('a charge that has been set up comes before any suggestion', () => {
  const suggestions = [{actor: 'aldric', maneuver: 'strike', target: 'hob'}];
  const options = {maneuvers: [STRIKE, {...CHARGE, run_up_pace: 'gallop'}], suggestions};
  assert.equal(guessesAt(null, {...YARD, options}, 'hob').plans[0].maneuver, 'charge');
});

test('one whose hand is empty draws a weapon, and strikes unarmed only with none', () => {
  const weapon = (...weapons) => sent(after({...STRIKE_HOB, maneuver: {...STRIKE, weapons}})).weapon;
  assert.equal(weapon('unarmed', 'sword'), 'sword');
  assert.equal(weapon('unarmed'), 'unarmed');
});
