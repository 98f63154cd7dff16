// Form fields from the specs that a ruleset describes itself with.

import {el, labeled, select} from '../dom.js';
import {titled} from '../ids.js';

/** @import {Fields, Spec} from '../../../web/shared/types.js' */
/** @typedef {{node: HTMLElement, read: () => unknown}} Input */

/**
 * `read` leaves out whatever is blank or at its default.
 * @param {Record<string, Spec>} specs @param {Fields} values
 * @param {[id: string, name: string][]} [combatants]
 */
export function specFields(specs, values, combatants = []) {
  const inputs = Object.entries(specs).map(([name, spec]) => ({name, spec, ...input(spec, values[name], combatants)}));
  return {
    node: el('div', {className: 'fields'}, ...inputs.map(({node}) => node)),
    /** @returns {Fields} */
    read() {
      const given = inputs.map(({name, spec, read}) => ({name, value: read(), usual: spec.default}));
      const changed = given.filter(({value, usual}) => value !== '' && value !== usual);
      return Object.fromEntries(changed.map(({name, value}) => [name, value]));
    },
  };
}

/** @param {Spec} spec @param {unknown} given @param {[string, string][]} combatants @returns {Input} */
function input(spec, given, combatants) {
  const {kind, label, about, choices = []} = spec;
  const value = given ?? spec.default ?? '';
  if (kind === 'boolean') {
    const box = el('input', {type: 'checkbox', checked: value === true});
    return {node: labeled(label, box, about), read: () => box.checked};
  }
  if (kind === 'choice' || kind === 'combatant') {
    /** @type {[string, string][]} */
    const options = kind === 'choice' ? choices.map((choice) => [choice, titled(choice)]) : combatants;
    const menu = select(label, spec.default ? options : [['', '—'], ...options], String(value));
    return {node: labeled(label, menu, about), read: () => menu.value};
  }
  if (kind === 'list' && choices.length) return ticks(spec, Array.isArray(value) ? value : []);
  if (kind === 'integer' || kind === 'number') {
    const range = {min: String(spec.min ?? ''), max: String(spec.max ?? ''), step: kind === 'integer' ? '1' : 'any'};
    const box = el('input', {type: 'number', value: String(value), ...range});
    return {node: labeled(label, box, about), read: () => box.value && Number(box.value)};
  }
  const line = el('input', {type: 'text', value: String(value)});
  const read = () => (kind === 'list' && line.value.trim() ? line.value.split(',') : line.value.trim());
  return {node: labeled(label, line, about), read};
}

/** What was ticked keeps its order and its repeats. @param {Spec} spec @param {string[]} ticked @returns {Input} */
function ticks({label, choices = []}, ticked) {
  const boxes = choices.map((value) => el('input', {type: 'checkbox', value, checked: ticked.includes(value)}));
  const labels = boxes.map((box) => el('label', {}, box, titled(box.value)));
  const read = () => {
    const now = boxes.filter((box) => box.checked).map((box) => box.value);
    return [...ticked.filter((name) => now.includes(name)), ...now.filter((name) => !ticked.includes(name))];
  };
  return {node: el('fieldset', {}, el('legend', {}, label), ...labels), read};
}
