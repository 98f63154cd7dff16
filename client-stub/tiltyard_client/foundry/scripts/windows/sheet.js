// The form for one combatant's sheet, built from what its ruleset describes.

import {openWindow} from '../adapter/screen.js';
import {keep} from '../adapter/world.js';
import {buttons, el, form} from '../dom.js';
import {PERSON, sheetOf, sheetSlot} from '../token-rows.js';
import {specFields} from './specs.js';

/** @import {Describe, Fields, Spec} from '../../../web/shared/types.js' */
/** @import {Row} from '../token-rows.js' */

/** @param {Row} row @param {Row[]} rows @param {Describe} rules @param {() => void} saved */
export function openSheet(row, rows, rules, saved) {
  const {kind, token: {actor}} = row;
  const sheet = sheetOf(row);
  const entry = rules.catalog.mounts[kind] ?? {};
  const usual = Object.entries(rules.traits).map(([name, spec]) => {
    return [name, {...spec, default: entry[name] ?? spec.default}];
  });
  const traits = specFields(Object.fromEntries(usual), /** @type {Fields} */ (sheet.traits ?? {}));
  const damage = specFields(rules.damage, /** @type {Fields} */ (sheet.damage ?? {}));
  const specs = otherSpecs(row, rules);
  const rest = specFields(specs, sheet, rows.map(({id, name}) => [id, name]));
  const twins = rows.filter((other) => other !== row && actor && other.token.actor?.id === actor.id);
  const alike = el('input', {type: 'checkbox', checked: true});
  const leftOut = (kind === PERSON && row.imported?.left_out) || [];

  async function save() {
    const untouched = Object.entries(sheet).filter(([name]) => !(name in specs));
    /** @type {Fields} */
    const filled = {...Object.fromEntries(untouched), ...rest.read(), traits: traits.read(), damage: damage.read()};
    // To take a weapon in hand is to carry it.
    const carried = /** @type {string[]} */ (filled.weapons ?? []);
    if (typeof filled.in_hand === 'string' && !carried.includes(filled.in_hand)) {
      filled.weapons = [filled.in_hand, ...carried];
    }
    for (const one of [row, ...(alike.checked ? twins : [])]) {
      one.kind = kind;
      one.sheets[kind] = filled;
    }
    await keep(sheetSlot(row.token, rules), JSON.stringify({kind, sheet: {...filled, damage: {}}}));
    frame.close();
    saved();
  }

  const content = form(
    save,
    leftOut.length > 0 && el('h4', {}, 'Left out of the actor'),
    leftOut.length > 0 && el('ul', {className: 'hint'}, ...leftOut.map((line) => el('li', {}, line))),
    el('h4', {}, 'Traits'),
    traits.node,
    el('h4', {}, 'Arms and the rest'),
    rest.node,
    el('h4', {}, 'Damage so far'),
    damage.node,
    twins.length > 0 && el('label', {}, alike, `Use it for all ${twins.length + 1} tokens of this actor`),
    buttons(el('button', {type: 'submit'}, 'Save')),
  );
  const frame = openWindow({name: 'sheet', title: `Sheet: ${row.name}`, position: {width: 580, top: 60}, content});
  return frame;
}

/** The fields that every ruleset's sheet has, and this one's own. @param {Row} row @param {Describe} rules */
function otherSpecs({kind, imported}, rules) {
  const sort = kind === PERSON ? PERSON : 'mount';
  /** @param {'weapons' | 'armors'} shelf */
  const known = (shelf) => Object.keys({...(sort === PERSON && imported?.catalog[shelf]), ...rules.catalog[shelf]});
  /** @type {Record<string, Spec>} */
  const specs = {
    weapons: {kind: 'list', label: 'Weapons', choices: known('weapons'), only: PERSON},
    feats: {kind: 'list', label: 'Feats', choices: Object.keys(rules.feats)},
    in_hand: {kind: 'choice', label: 'In hand', about: 'Else the first.', choices: known('weapons'), only: PERSON},
    armor: {kind: 'choice', label: 'Armor', choices: known('armors')},
    shield: {kind: 'boolean', label: 'Shield', default: false, only: PERSON},
    acts: {kind: 'boolean', label: 'Acts alone', about: 'Takes turns while riderless.', default: false, only: 'mount'},
    ...rules.sheet,
  };
  if (!specs.feats.choices?.length) delete specs.feats;
  return Object.fromEntries(Object.entries(specs).filter(([, spec]) => (spec.only ?? sort) === sort));
}
