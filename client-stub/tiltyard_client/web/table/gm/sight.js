// The GM's controls for fog and light, and for who keeps watch.

import {isPerson} from '../../shared/combatants.js';
import {editedTable} from '../../shared/net/edits.js';
import {command, who} from '../../shared/seat.js';
import {binding, Check, Entry, named, Select} from '../../shared/widgets/forms.js';
import {editField} from '../map/drawing.js';

/** @import {Field} from '../../shared/types.js' */
/** @import {Form} from '../../shared/widgets/sheet-form.js' */

export const WATCHES = named(['alert', 'idle', 'asleep']);
const LIGHTS = /** @type {const} */ (['day', 'dusk', 'night']);

/** For the Field tab. The dark is a kind of fog, so each may bring the other along. */
export function FogSettings() {
  const {fog, light} = editedTable().field;
  const setFog = (/** @type {boolean} */ on) => editField(on ? {fog: true} : {fog: false, light: 'day'});
  /** @param {Field['light']} chosen */
  const setLight = (chosen) => editField(chosen === 'day' ? {light: chosen} : {light: chosen, fog: true});
  return (
    <section class="stack tight" aria-label="Fog and light">
      <div class="grid">
        <Check label="Fog of war" about="Players are shown only what their side sees." value={fog} set={setFog} />
        <Select
          aria-label="Light"
          value={light}
          choices={named([...LIGHTS])}
          set={(/** @type {string} */ chosen) => setLight(LIGHTS.find((one) => one === chosen) ?? light)}
        />
      </div>
      {fog && <small class="roomy">The eye on the map shows you what a side sees.</small>}
    </section>
  );
}

/** For a sheet. @param {Form} form */
export function Senses({sheet, set}) {
  const bound = binding(sheet, set);
  /** @param {string} name */
  const length = (name) => ({min: 0, step: 'any', value: sheet[name] || null, set: bound(name).set});
  return (
    <div class="grid narrow">
      <Select
        label="Watch"
        about="The idle look only ahead. Neither they nor the asleep defend themselves."
        {...bound('watch')}
        choices={WATCHES}
      />
      <Entry label="Torch, m" about="The radius that it lights" type="number" placeholder="None" {...length('light')} />
      <Entry
        label="Unlit torch, m"
        about="The radius that it will light, once its bearer lights it"
        type="number"
        placeholder="None"
        {...length('doused')}
      />
      <Entry label="Dark sight, m" type="number" placeholder="None" {...length('dark_sight')} />
    </div>
  );
}

/** For one or several, in one step. @param {{ids: string[]}} props */
export function WatchChoice({ids}) {
  const watchers = ids.filter((id) => {
    const one = who(id);
    return one && (isPerson(one) || one.acts);
  });
  if (!watchers.length) return null;
  const set = (/** @type {string | null} */ watch) =>
    watch && command('batch', {edit: Object.fromEntries(watchers.map((id) => [id, {watch}]))});
  return <Select class="task-choice" aria-label="Set the watch" none="Watch…" choices={WATCHES} set={set} />;
}
