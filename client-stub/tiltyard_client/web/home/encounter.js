// One fight's card.

import {useState} from 'preact/hooks';
import {fetchFile} from '../files.js';
import {LoopbackWarning, SeatLink, useLinks} from '../links.js';
import {Action, Entry} from '../shared/widgets/forms.js';
import {enter, link, openAsGm, rideOn} from './host.js';
import {NextFight} from './next-fight.js';

/** @import {Listing, Markup} from '../shared/types.js' */
/** @import {Page} from './host.js' */
/** @typedef {{fight: Listing['encounters'][number], page: Page}} Card */

const PHASES = new Map([
  ['setup', 'Not started'],
  ['playing', 'In play'],
  ['paused', 'Paused'],
  ['over', 'Over'],
]);
const DATE = new Intl.DateTimeFormat(undefined, {dateStyle: 'medium'});

/** @param {Card} props */
export function Encounter({fight, page}) {
  const {encounter, name, ruleset, phase, created, players, next, alone} = fight;
  const asked = new URLSearchParams(location.search).get('next') === encounter && !next;
  const [open, setOpen] = useState(asked ? 'Next fight' : '');
  const isATry = alone && players.length === 1;
  const panels = new Map(
    Object.entries({
      ...(!isATry && players.length && {'Next fight': NextFight}),
      ...(!isATry && {Links: SeatLinks}),
      More,
    }),
  );
  const Shown = panels.get(open);
  const onward = page.listing.encounters.find((one) => one.encounter === next);
  return (
    <li class="card">
      <div class="row wrap">
        <div class="grow">
          <h3>{name}</h3>
          <p class="quiet">
            <b class={`phase ${phase}`}>{PHASES.get(phase) ?? phase}</b> · {DATE.format(created * 1000)} ·{' '}
            {page.label(ruleset)} · {encounter} ·{' '}
            {players.length ? `Players: ${players.join(', ')}.` : 'No players yet.'}
            {onward && ` They have moved on to ${onward.name}.`}
          </p>
        </div>
        {isATry && phase !== 'over' && (
          <Action class="primary" act={() => page.attempt(() => rideOn(encounter))}>
            Ride on
          </Action>
        )}
        <Action class={next || isATry ? '' : 'best'} act={() => page.attempt(() => openAsGm(encounter))}>
          Open as GM
        </Action>
        {[...panels.keys()].map((title) => (
          <button aria-expanded={open === title} onClick={() => setOpen(open === title ? '' : title)}>
            {title}
          </button>
        ))}
      </div>
      {Shown && <Shown fight={fight} page={page} />}
    </li>
  );
}

/** @param {Card} props */
function SeatLinks({fight: {encounter}, page: {attempt}}) {
  const {links, renew} = useLinks(link, {encounter});
  if (!links) return null;
  const {gm, spectator, players} = links.tokens;
  const seats = Object.entries(players).map(([seat, token]) => [seat, token, links.names[seat]]);
  return (
    <div class="stack">
      <LoopbackWarning links={links} />
      {[...seats, ['spectator', spectator, 'spectators'], ['gm', gm, 'the GM']].map(([seat, token, whose]) => (
        <div key={seat}>
          <span class="quiet">For {whose}</span>
          <SeatLink links={links} token={token} whose={whose} renew={() => attempt(() => renew(seat))} />
        </div>
      ))}
    </div>
  );
}

/** @param {Card} props */
function More({fight: {encounter, name, phase}, page: {attempt}}) {
  const rename = (/** @type {string} */ name) => attempt(() => link.request('rename', {encounter, name}));
  const remove = () =>
    confirm(`Delete “${name}” and its history for good?`) && attempt(() => link.request('delete', {encounter}));
  /** @type {(label: string, work: () => Promise<unknown>) => Markup} */
  const button = (label, work) => <Action act={() => attempt(work)}>{label}</Action>;
  /** @type {(label: string, now: boolean) => unknown} */
  const version = (label, now) => (
    <div class="row wrap" role="group" aria-label={label}>
      <span class="grow">{label}</span>
      {button('Duplicate', () => link.request('copy', {encounter, now}).then(enter))}
      {button('Download scenario', () => fetchFile(link, 'scenario', {encounter, now}))}
    </div>
  );
  return (
    <div class="stack">
      <Entry label="Rename" value={name} set={rename} />
      {version('As it was prepared', false)} {phase !== 'setup' && version('As it stands', true)}
      <div class="row wrap">
        <span class="grow">With its history, but no whispers between players</span>
        {button('Download export', () => fetchFile(link, 'export', {encounter}))}
        <Action class="danger" act={remove}>
          Delete
        </Action>
      </div>
    </div>
  );
}
