// Inputs built from specs. Each shows `value` and reports a change to `set`, where null means "left out".

import {useLayoutEffect, useRef, useState} from 'preact/hooks';
import {classes, submit} from '../html.js';
import {titled} from '../wording.js';

/** @import {ButtonHTMLAttributes, FormHTMLAttributes, InputHTMLAttributes, SelectHTMLAttributes} from 'preact' */
/** @import {Fields, Markup, Spec} from '../types.js' */
/**
 * May return a promise; what was typed shows until it settles.
 * @template [T=unknown]
 * @typedef {(value: T) => unknown} Setter
 */
/** @typedef {(patch: Fields) => unknown} Patcher Takes a merge patch. */
/** @typedef {string[][]} Choices Each is a value and its label. */
/** @typedef {(spec: Spec) => Choices} Candidates The combatants that a field may name. */
/** @typedef {{label?: string, about?: string, wide?: boolean}} Caption */

/** @returns {Choices} */
export const named = (/** @type {string[]} */ slugs) => slugs.map((slug) => [slug, titled(slug)]);

/** Gives an input its `value` and `set` for one of some values. @param {Fields} values @param {Patcher} set */
export const binding = (values, set) => (/** @type {string} */ name) => ({
  value: values[name],
  set: (/** @type {unknown} */ value) => set({[name]: value}),
});

const namesIn = (/** @type {unknown} */ value) => (Array.isArray(value) ? value.map(String) : []);

/** What was entered, as a request takes it. @param {unknown} value */
export const asText = (value) => (value === null || value === undefined ? undefined : String(value));

export const typed = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/**
 * Holds what a person has entered until the server has answered, so that a redraw cannot wipe it.
 * @template T
 * @param {T} value
 * @param {(entered: T) => unknown} set
 */
function useEntry(value, set) {
  const [held, setHeld] = useState(/** @type {{entered: T} | null} */ (null));
  const latest = useRef({set, unsent: held}).current;
  latest.set = set;
  const hold = (/** @type {T} */ entered) => setHeld((latest.unsent = {entered}));
  /** @param {Setter} [use] */
  const settle = async (use) => {
    const mine = latest.unsent;
    latest.unsent = null;
    if (!mine) return;
    await use?.(mine.entered);
    setHeld((last) => (last === mine ? null : last));
  };
  const commit = () => settle(/** @type {Setter} */ (latest.set));
  // A tap on the map can take a field off the screen before it has lost the focus.
  useLayoutEffect(() => () => void commit(), []);
  return {shown: held ? held.entered : value, hold, commit, revert: () => settle(), unsent: () => latest.unsent};
}

/** @param {Caption} caption @param {Markup} input */
const labeled = ({label, about, wide}, input) =>
  label ? (
    <label class={classes({labeled: true, wide})} title={about}>
      <span>{label}</span>
      {input}
    </label>
  ) : (
    input
  );

/** @typedef {{value?: unknown} & Caption & Omit<InputHTMLAttributes, 'value' | 'type' | 'placeholder'>} EntryProps */

/**
 * @overload
 * @param {EntryProps & {type: 'number', placeholder?: undefined, set: Setter<number>}} props
 * @returns {Markup}
 */
/**
 * @overload
 * @param {EntryProps & {type: 'number', placeholder: string, set: Setter<number | null>}} props
 * @returns {Markup}
 */
/**
 * @overload
 * @param {EntryProps & {type?: 'text' | 'password', placeholder?: undefined, set: Setter<string>}} props
 * @returns {Markup}
 */
/**
 * @overload
 * @param {EntryProps & {type?: 'text' | 'password', placeholder?: string, set: Setter<string | null>}} props
 * @returns {Markup}
 */
/**
 * Text, or a number if `type` says so. It may be emptied only if it has a `placeholder` to show what that means.
 * @param {EntryProps & {type?: string, placeholder?: string, set(value: string | number | null): unknown}} props
 */
export function Entry({value, set, type = 'text', label, about, wide, ...rest}) {
  const [fault, setFault] = useState('');
  // A number that the browser cannot read comes as empty.
  const unreadable = useRef(false);
  const {shown, hold, commit, revert} = useEntry(String(value ?? ''), (text) => {
    if (unreadable.current) return setFault('That was not a number.');
    if (text.trim()) return set(type === 'number' ? Number(text) : text);
    return rest.placeholder ? set(null) : setFault('This cannot be empty.');
  });
  const entered = (/** @type {Event} */ event) => {
    unreadable.current = /** @type {HTMLInputElement} */ (event.currentTarget).validity.badInput;
    setFault('');
    hold(typed(event));
  };
  const input = (
    <input
      aria-label={label}
      {...rest}
      type={type}
      value={shown}
      onInput={entered}
      onChange={commit}
      onBlur={revert}
      onKeyDown={(/** @type {KeyboardEvent} */ {key}) => key === 'Escape' && revert()}
    />
  );
  return labeled({label, about, wide}, [
    input,
    fault && (
      <small class="fault" role="alert">
        {fault}
      </small>
    ),
  ]);
}

/** @typedef {{value?: unknown, choices: Choices} & Caption & Omit<SelectHTMLAttributes, 'value'>} SelectProps */

/**
 * @overload
 * @param {SelectProps & {none?: undefined, set: Setter<string>}} props
 * @returns {Markup}
 */
/**
 * @overload
 * @param {SelectProps & {none: string | false | undefined, set: Setter<string | null>}} props
 * @returns {Markup}
 */
/**
 * `none` is the caption of an empty choice. Keys only browse a closed list: Enter, or leaving it, makes the choice.
 * @param {SelectProps & {none?: string | false, set(choice: string | null): unknown}} props
 */
export function Select({value, set, choices, none, label, about, wide, ...rest}) {
  const {shown, hold, commit, revert, unsent} = useEntry(String(value ?? ''), (choice) => set(choice || null));
  const keyed = useRef(false);
  const pressed = (/** @type {KeyboardEvent} */ event) => {
    keyed.current = true;
    setTimeout(() => (keyed.current = false));
    if (event.key === 'Escape') revert();
    if (event.key !== 'Enter' || !unsent()) return;
    event.preventDefault();
    commit();
  };
  const menu = (
    <select
      {...rest}
      value={shown}
      onKeyDown={pressed}
      onKeyPress={pressed}
      onChange={(/** @type {Event} */ event) => {
        hold(typed(event));
        if (!keyed.current) commit();
      }}
      onBlur={commit}
    >
      {none && <option value="">{none}</option>}
      {choices.map(([choice, label]) => (
        <option key={choice} value={choice}>
          {label}
        </option>
      ))}
    </select>
  );
  return labeled({label, about, wide}, menu);
}

/** @param {{label: string, about?: string, value: unknown, set: Setter<boolean>}} props */
export function Check({label, about, value, set}) {
  const {shown, hold, commit} = useEntry(Boolean(value), set);
  const toggle = () => {
    hold(!shown);
    commit();
  };
  return (
    <label class="check" title={about}>
      <input type="checkbox" checked={shown} onChange={toggle} />
      {label}
    </label>
  );
}

/**
 * A list in which a name may come twice. One that is `ordered` keeps to the order of its choices.
 * @param {{label: string, value: string[], set: Setter<string[]>, choices: Choices, ordered?: boolean}} props
 */
export function List({label, value, set, choices, ordered}) {
  const rank = (/** @type {string} */ name) => choices.findIndex(([choice]) => choice === name);
  const add = (/** @type {string | null} */ name) =>
    void (name && set([...value, name].sort((a, b) => (ordered ? rank(a) - rank(b) : 0))));
  const adding = {set: add, class: 'adder', 'aria-label': `Add to ${label.toLowerCase()}`};
  const chip = (/** @type {string} */ name, /** @type {number} */ index) => {
    const text = choices[rank(name)]?.[1] ?? titled(name);
    const remove = {'aria-label': `Remove ${text}`, onClick: () => set(value.toSpliced(index, 1))};
    return (
      <span class="chip">
        {text}
        <button type="button" class="plain" {...remove}>
          ×
        </button>
      </span>
    );
  };
  return (
    <fieldset class="wide">
      <legend>{label}</legend>
      <div class="row wrap">
        {value.map(chip)}
        {choices.length ? (
          <Select {...adding} choices={choices} none="Add…" />
        ) : (
          <Entry {...adding} placeholder="Add…" />
        )}
      </div>
    </fieldset>
  );
}

/** Any of some names. @param {{label: string, value: unknown, set: Setter<string[]>, abouts: Record<string, string>}} props */
export function Checks({label, value: given, set, abouts}) {
  const value = namesIn(given);
  if (!Object.keys(abouts).length) return null;
  return (
    <fieldset class="wide">
      <legend>{label}</legend>
      <div class="row wrap">
        {Object.entries(abouts).map(([name, about]) => {
          const toggle = (/** @type {boolean} */ on) =>
            set(on ? [...value, name] : value.filter((one) => one !== name));
          return <Check key={name} label={titled(name)} about={about} value={value.includes(name)} set={toggle} />;
        })}
      </div>
    </fieldset>
  );
}

/** @param {{spec: Spec, value: unknown, set: Setter, combatants?: Candidates}} props */
export function SpecInput({spec, value, set, combatants}) {
  const {kind, label, help: about = spec.about, choices = []} = spec;
  if (spec.internal) return null;
  const shown = {label, about, value: value ?? spec.default, set};
  if (kind === 'boolean') return <Check {...shown} />;
  if (kind === 'list')
    return <List {...shown} value={namesIn(shown.value)} choices={named(choices)} ordered={spec.ordered} />;
  const none = (spec.default ?? null) === null ? 'None' : undefined;
  if (kind === 'choice') return <Select {...shown} none={none} choices={named(choices)} />;
  if (kind === 'combatant') return <Select {...shown} none={none} choices={combatants?.(spec) ?? []} />;
  const placeholder = String(spec.default ?? '') || '–';
  if (kind === 'text') return <Entry {...shown} placeholder={placeholder} />;
  const range = {min: spec.min, max: spec.max, step: kind === 'integer' ? 1 : 'any'};
  return <Entry {...shown} {...range} type="number" placeholder={placeholder} />;
}

/**
 * An input for each spec; `set` gets a patch of the one that changed.
 * @param {{specs: Record<string, Spec>, values: Fields, set: Patcher, combatants?: Candidates}} props
 */
export function SpecInputs({specs, values, set, combatants}) {
  const bound = binding(values, set);
  return Object.entries(specs).map(([name, spec]) => (
    <SpecInput key={name} spec={spec} {...bound(name)} combatants={combatants} />
  ));
}

/** A form that cannot be sent again while it is being sent. @param {{send: () => unknown} & FormHTMLAttributes} props */
export function Form({send, ...rest}) {
  const [busy, run] = useBusy();
  return <form {...rest} aria-disabled={busy} onSubmit={submit(() => run(send))} />;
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

/** A button that waits for what it began. @param {{act: () => unknown} & ButtonHTMLAttributes} props */
export function Action({act, ...rest}) {
  const [busy, run] = useBusy();
  return <button type="button" {...rest} aria-disabled={busy} onClick={() => run(act)} />;
}

/** @param {{title: string, open?: boolean, children: Markup}} props */
export const Section = ({title, open, children}) => (
  <details class="section" open={open}>
    <summary>{title}</summary>
    {children}
  </details>
);
