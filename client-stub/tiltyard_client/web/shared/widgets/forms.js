// Inputs built from specs. Each shows `value` and reports a change to `set`, where null means "left out".

import {classes, html, submit, useState} from '../html.js';
import {asId, spoken, titled} from '../wording.js';

/** @import {Fields, Spec} from '../types.js' */
/** @typedef {(value: unknown) => unknown} Setter May return a promise; what was typed shows until it settles. */
/** @typedef {(patch: Fields) => unknown} Patcher Takes a merge patch. */
/** @typedef {[value: string, label: string][]} Choices */
/** @typedef {(spec: Spec) => Choices} Candidates The combatants that a field may name. */
/** @typedef {{label?: string, about?: string, wide?: boolean}} Caption */

/** @returns {Choices} */
export const named = (/** @type {string[]} */ slugs) => slugs.map((slug) => [slug, titled(slug)]);

/** Gives an input its `value` and `set` for one of some values. @param {Fields} values @param {Patcher} set */
export const binding = (values, set) => (/** @type {string} */ name) => ({
  value: values[name],
  set: (/** @type {unknown} */ value) => set({[name]: value}),
});

export const typed = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/**
 * Holds what a person has entered until the server has answered, so that a redraw cannot wipe it.
 * @template T
 * @param {T} value
 * @param {Setter} set
 * @returns {[shown: T, hold: (entered: T) => void, commit: (entered: T, meant: unknown) => void, leave: () => void]}
 */
function useEntry(value, set) {
  const [held, setHeld] = useState(/** @type {{entered: T, sent?: boolean} | null} */ (null));
  const commit = async (/** @type {T} */ entered, /** @type {unknown} */ meant) => {
    const mine = {entered, sent: true};
    setHeld(mine);
    await set(meant);
    setHeld((last) => (last === mine ? null : last));
  };
  return [
    held ? held.entered : value,
    (entered) => setHeld({entered}),
    commit,
    () => setHeld((last) => (last?.sent ? last : null)),
  ];
}

/** @param {Caption} caption @param {unknown} input */
const labeled = ({label, about, wide}, input) =>
  label
    ? html`<label class=${classes({labeled: true, wide})} title=${about}><span>${label}</span>${input}</label>`
    : input;

/** Text, or a number if `type` says so. @param {{value: unknown, set: Setter, type?: string} & Caption} props */
export function Entry({value, set, type = 'text', label, about, wide, ...rest}) {
  const [shown, hold, commit, leave] = useEntry(String(value ?? ''), set);
  const meant = (/** @type {string} */ text) => (text.trim() === '' ? null : type === 'number' ? Number(text) : text);
  const changed = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    // A number that the browser cannot read comes as empty, which would mean "left out".
    if (input.validity.badInput) input.reportValidity();
    else commit(input.value, meant(input.value));
  };
  const input = html`<input
    ...${rest}
    type=${type}
    value=${shown}
    onInput=${(/** @type {Event} */ event) => hold(typed(event))}
    onChange=${changed}
    onBlur=${leave}
  />`;
  return labeled({label, about, wide}, input);
}

/**
 * `none` is the caption of an empty choice.
 * @param {{value: unknown, set: Setter, choices: Choices, none?: string} & Caption} props
 */
export function Select({value, set, choices, none, label, about, wide, ...rest}) {
  const [shown, , commit] = useEntry(value ?? '', set);
  const menu = html`<select
    ...${rest}
    value=${shown}
    onChange=${(/** @type {Event} */ event) => commit(typed(event), typed(event) || null)}
  >
    ${none && html`<option value="">${none}</option>`}
    ${choices.map(([choice, label]) => html`<option key=${choice} value=${choice}>${label}</option>`)}
  </select>`;
  return labeled({label, about, wide}, menu);
}

/** @param {{label: string, about?: string, value: unknown, set: Setter}} props */
export function Check({label, about, value, set}) {
  const [shown, , commit] = useEntry(Boolean(value), set);
  return html`<label class="check" title=${about}>
    <input type="checkbox" checked=${shown} onChange=${() => commit(!shown, !shown)} />${label}
  </label>`;
}

/**
 * An ordered list, in which a name may come twice.
 * @param {{label: string, value: string[], set: Setter, choices: string[]}} props
 */
export function List({label, value, set, choices}) {
  const add = (/** @type {string | null} */ name) => name && set([...value, asId(name)]);
  const adding = {set: add, 'aria-label': `Add to ${label.toLowerCase()}`};
  return html`<fieldset class="wide">
    <legend>${label}</legend>
    <div class="row wrap">
      ${value.map(
        (name, index) =>
          html`<span class="chip">
            ${titled(name)}
            <button
              type="button"
              class="plain"
              aria-label=${`Remove ${spoken(name)}`}
              onClick=${() => set(value.toSpliced(index, 1))}
            >
              ×
            </button>
          </span>`,
      )}
      ${choices.length
        ? html`<${Select} ...${adding} class="adder" choices=${named(choices)} none="Add…" />`
        : html`<${Entry} ...${adding} class="adder" placeholder="Add…" />`}
    </div>
  </fieldset>`;
}

/** Any of some names. @param {{label: string, value?: string[], set: Setter, abouts: Record<string, string>}} props */
export function Checks({label, value = [], set, abouts}) {
  if (!Object.keys(abouts).length) return null;
  return html`<fieldset class="wide">
    <legend>${label}</legend>
    <div class="row wrap">
      ${Object.entries(abouts).map(([name, about]) => {
        const toggle = (/** @type {boolean} */ on) => set(on ? [...value, name] : value.filter((one) => one !== name));
        return html`<${Check}
          key=${name}
          label=${titled(name)}
          about=${about}
          value=${value.includes(name)}
          set=${toggle}
        />`;
      })}
    </div>
  </fieldset>`;
}

/** @param {{spec: Spec, value: unknown, set: Setter, combatants?: Candidates}} props */
export function SpecInput({spec, value, set, combatants}) {
  const {kind, label, help: about = spec.about, choices = []} = spec;
  if (spec.internal) return null;
  const shown = {label, about, value: value ?? spec.default, set};
  if (kind === 'boolean') return html`<${Check} ...${shown} />`;
  if (kind === 'list') return html`<${List} label=${label} choices=${choices} value=${shown.value ?? []} set=${set} />`;
  const none = (spec.default ?? null) === null ? 'None' : undefined;
  const range = {type: 'number', min: spec.min, max: spec.max, step: kind === 'integer' ? 1 : 'any'};
  return kind === 'choice' || kind === 'combatant'
    ? html`<${Select}
        ...${shown}
        none=${none}
        choices=${kind === 'choice' ? named(choices) : (combatants?.(spec) ?? [])}
      />`
    : html`<${Entry} ...${shown} ...${kind === 'text' ? {} : range} placeholder=${none && '–'} />`;
}

/**
 * An input for each spec; `set` gets a patch of the one that changed.
 * @param {{specs: Record<string, Spec>, values: Fields, set: Patcher, combatants?: Candidates}} props
 */
export function SpecInputs({specs, values, set, combatants}) {
  const bound = binding(values, set);
  return Object.entries(specs).map(
    ([name, spec]) => html`<${SpecInput} key=${name} spec=${spec} ...${bound(name)} combatants=${combatants} />`,
  );
}

/** A form that cannot be sent again while it is being sent. @param {{send: () => unknown} & Fields} props */
export function Form({send, ...rest}) {
  const [busy, run] = useBusy();
  return html`<form ...${rest} aria-disabled=${busy} onSubmit=${submit(() => run(send))} />`;
}

/** @returns {[busy: boolean, run: (act: () => unknown) => Promise<void>]} `run` does nothing while it is busy. */
function useBusy() {
  const [busy, setBusy] = useState(false);
  const run = async (/** @type {() => unknown} */ act) => {
    if (busy) return;
    setBusy(true);
    await Promise.resolve(act()).finally(() => setBusy(false));
  };
  return [busy, run];
}

/** A button that waits for what it began. @param {{act: () => unknown} & Fields} props */
export function Action({act, ...rest}) {
  const [busy, run] = useBusy();
  return html`<button type="button" ...${rest} aria-disabled=${busy} onClick=${() => run(act)} />`;
}

/** @param {{title: string, open?: boolean, children: unknown}} props */
export const Section = ({title, open, children}) =>
  html`<details class="section" open=${open}>
    <summary>${title}</summary>
    ${children}
  </details>`;
