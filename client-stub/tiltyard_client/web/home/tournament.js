// A tournament made to order: a party or some players, filled up with rivals from the library.

import {useEffect, useState} from 'preact/hooks';
import {binding, Check, Entry, Form, Select} from '../shared/widgets/forms.js';
import {enter, link} from './host.js';

/** @import {Fields, Saved} from '../shared/types.js' */
/** @import {Page} from './host.js' */

const DRAWS = [
  ['seeded', 'Seeded, with the players apart'],
  ['lots', 'Drawn by lot'],
];
const NEW = '+'; // before a ruleset's name, for knights who come from no fight

/** @param {Page} props */
export function Tournament({listing, label, attempt}) {
  const [open, setOpen] = useState(false);
  return (
    <section class="card stack" aria-label="A tournament">
      <div class="row wrap">
        <div class="grow">
          <h3>A tournament</h3>
          <p class="quiet">Your party in the lists, with rivals from the library, in one sitting.</p>
        </div>
        <button aria-expanded={open} onClick={() => setOpen(!open)}>
          Hold a tournament
        </button>
      </div>
      {open && <Order listing={listing} label={label} attempt={attempt} />}
    </section>
  );
}

/** @param {Page} props */
function Order({listing, label, attempt}) {
  const parties = listing.encounters.filter(({players, next}) => players.length && !next);
  const sources = [
    ...parties.map(({encounter, name, players}) => [encounter, `The party of ${name}: ${players.join(', ')}`]),
    ...listing.rulesets.map((one) => [NEW + one.ruleset, `New knights, in ${one.label}`]),
  ];
  const latest = parties.toSorted((one, other) => other.created - one.created).find(({phase}) => phase !== 'setup');
  const [order, setOrder] = useState({
    source: latest?.encounter ?? NEW + (listing.scenarios[0] ?? listing.rulesets[0]).ruleset,
    name: /** @type {string | null} */ (null),
    players: /** @type {string | null} */ (null),
    entrants: 8,
    passes: 3,
    draw: 'seeded',
    rested: true,
    rest: false,
    rivals: /** @type {string[] | null} */ (null),
  });
  const set = (/** @type {Fields} */ changes) => setOrder((was) => ({...was, ...changes}));
  const field = binding(order, set);
  const party = parties.find(({encounter}) => encounter === order.source);
  const ruleset = party?.ruleset ?? order.source.slice(NEW.length);

  const [library, setLibrary] = useState(/** @type {Saved[]} */ ([]));
  useEffect(() => void attempt(() => link.request('library', {}).then(({sheets}) => setLibrary(sheets))), []);
  const riders = library.filter((one) => one.ruleset === ruleset && one.sheet.mount);
  const usual = riders
    .filter(({name}) => name === 'knight')
    .concat(riders)
    .slice(0, 1);
  const rivals = order.rivals ?? usual.map(({name}) => name);
  const toggle = (/** @type {string} */ name) => (/** @type {boolean} */ on) =>
    set({rivals: on ? [...rivals, name] : rivals.filter((other) => other !== name)});

  const hold = async () => {
    const inPlay = party?.phase === 'playing' || party?.phase === 'paused';
    if (inPlay && !confirm(`“${party.name}” is still in play. Take the players out of it now?`)) return;
    const {name, entrants, passes, rest, rested, draw} = order;
    const players = (order.players ?? '').split(',').flatMap((typed) => typed.trim() || []);
    const who = party ? {party: party.encounter, rested} : {ruleset, players};
    const made = await link.request('tournament', {
      ...who,
      name: name ?? undefined,
      entrants,
      rivals,
      passes,
      rest,
      lots: draw === 'lots',
    });
    const notes = made.notes ?? [];
    if (!notes.length || confirm([...notes, 'The tournament has been made. Open it?'].join('\n\n'))) enter(made);
  };
  return (
    <Form class="stack" send={() => attempt(hold)}>
      <div class="ways">
        <Select
          label="Who rides"
          value={order.source}
          set={(source) => set({source, rivals: null})}
          choices={sources}
        />
        {party ? (
          <Check label="They have rested" about="Heals them, and gives back what they spent." {...field('rested')} />
        ) : (
          <Entry label="Players, with commas between" placeholder="Ana, Ben" {...field('players')} />
        )}
        <Entry label="Tournament’s name" placeholder="The tournament" {...field('name')} />
        <Entry label="Entrants in all" type="number" min="2" max="32" {...field('entrants')} />
        <Select label="The bracket" choices={DRAWS} {...field('draw')} />
        <Entry label="Passes in a bout" type="number" min="1" max="9" {...field('passes')} />
      </div>
      <fieldset>
        <legend>The rivals are made from these riders of the {label(ruleset)} library</legend>
        <div class="row wrap">
          {riders.map(({name, label: called}) => (
            <Check key={name} label={called} value={rivals.includes(name)} set={toggle(name)} />
          ))}
        </div>
      </fieldset>
      <div class="row wrap">
        <Check label="Wounds heal after each bout" {...field('rest')} />
        <span class="grow" />
        <button class="primary">Open the lists</button>
      </div>
    </Form>
  );
}
