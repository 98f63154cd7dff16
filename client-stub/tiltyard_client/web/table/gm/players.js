// The GM's panel for seats: invite, copy a link, revoke.

import {LoopbackWarning, SeatLink} from '../../links.js';
import {html, submit, useMemo, useState} from '../../shared/html.js';
import {Query} from '../../shared/query.js';
import {command, everyone, isHere, link, state} from '../../shared/seat.js';
import {Entry} from '../../shared/widgets/forms.js';
import {encounter} from '../state/desk.js';
import {playerId} from './sheet-editor.js';

export function Players() {
  const [name, setName] = useState(/** @type {string | null} */ (null));
  const asked = useMemo(() => new Query('links'), []);
  asked.ask({}, [state().players, link.id]);
  const links = asked.answer?.result;
  if (!links) return html`<p class="quiet">${asked.answer?.refusal}</p>`;
  const tokens = new Map(Object.entries(links.tokens.players));
  const players = new Set([...tokens.keys(), ...everyone().flatMap(([, one]) => one.player ?? [])]);
  const invite = async () => {
    const player = playerId(name ?? '');
    if (player && (await command('invite', {player}))) setName(null);
  };
  const revoke = (/** @type {string} */ player) =>
    confirm(`Revoke ${player}’s link? It stops working at once.`) && command('revoke', {player});
  const seatLink = (/** @type {string} */ whose, /** @type {string} */ token) =>
    html`<${SeatLink} links=${links} encounter=${encounter} token=${token} whose=${whose} />`;
  return html`<div class="stack">
    <h2>Players</h2>
    <${LoopbackWarning} links=${links} />
    <form class="row" onSubmit=${submit(invite)}>
      <${Entry}
        class="grow"
        aria-label="New player’s name"
        placeholder="A player’s name"
        required
        value=${name}
        set=${setName}
      />
      <button class="primary">Invite</button>
    </form>
    ${[...players].map((player) => {
      const token = tokens.get(player);
      const theirs = everyone().flatMap(([, one]) => (one.player === player && !one.rider ? one.name : []));
      const plays = theirs.length ? `plays ${theirs.join(', ')}` : 'no combatant yet: name them as Player on a sheet';
      return html`<section class="stack tight" key=${player}>
        <div class="row">
          <p class="grow"><b>${player}</b> <span class="quiet">${isHere(player) ? 'here' : 'away'} · ${plays}</span></p>
          ${token
            ? html`<button class="small danger" aria-label=${`Revoke ${player}`} onClick=${() => revoke(player)}>
                Revoke
              </button>`
            : html`<button class="small" onClick=${() => command('invite', {player})}>Invite ${player}</button>`}
        </div>
        ${token && seatLink(player, token)}
      </section>`;
    })}
    <section class="stack tight">
      <p><b>Spectators</b> <span class="quiet">only watch</span></p>
      ${seatLink('spectators', links.tokens.spectator)}
    </section>
    <section class="stack tight">
      <p><b>GM</b> <span class="quiet">keep this one to yourself</span></p>
      ${seatLink('the GM', links.tokens.gm)}
    </section>
  </div>`;
}
