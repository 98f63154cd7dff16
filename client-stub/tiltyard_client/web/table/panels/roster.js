// The order of turns, who is at the table, and the card of the selected combatant.

import {classes, html, once, useEffect, useRef} from '../../shared/html.js';
import {spoken, titled} from '../../shared/wording.js';
import {copy} from '../map/drawing.js';
import {actor, choose, chosen, options, revise, waiting} from '../../shared/planner/plan.js';
import {command, desk, editSheet, inspect, isGm, isHere, link, nameOf, plays, state, update, who} from '../../shared/seat.js';
import {canRise, isOut, SideMark, troubles, turnOrder} from '../../shared/combatants.js';

/** @import {Combatant} from '../../shared/types.js' */

export function Roster() {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const {turn} = state();
  useEffect(() => {
    list.current?.querySelector('[aria-current=true]')?.scrollIntoView({block: 'nearest', inline: 'center'});
  }, [turn.actor]);
  const pick = (/** @type {string} */ id) => (chosen()?.targets?.includes(id) ? revise({target: id}) : inspect(id));
  return html`<ol class="roster" aria-label="Turn order" ref=${list}>
    ${turnOrder().map((id) => {
      const one = who(id);
      const notes = one && [!isGm() && plays(id) && 'you', ...troubles(one)].filter(Boolean).join(', ');
      return (
        one &&
        html`<li key=${id}>
          <button class=${classes({out: isOut(one)})} aria-current=${turn.actor === id} onClick=${() => pick(id)}>
            <${SideMark} side=${one.side} />
            <span><b>${one.name}</b><small>${notes || one.side}</small></span>
          </button>
        </li>`
      );
    })}
  </ol>`;
}

export function Presence() {
  const {gm = 0, spectators = 0} = link.presence ?? {};
  const seat = (/** @type {string} */ name, /** @type {unknown} */ here) =>
    html`<li
      class=${classes({here})}
      aria-label=${`${name} is ${here ? 'here' : 'away'}`}
      title=${here ? 'Here' : 'Away'}
    >
      ${name}
    </li>`;
  return html`<ul class="presence" aria-label="At the table">
    ${seat('GM', gm)} ${state().players.map((player) => seat(player, isHere(player)))}
    ${spectators > 0 && html`<li class="here">${spectators} watching</li>`}
  </ul>`;
}

/** What a combatant is, in a line. @param {Combatant} one */
export function gist(one) {
  const seat = one.rides ? `on ${nameOf(one.rides)}` : one.rider && `ridden by ${nameOf(one.rider)}`;
  const kind = one.kind !== 'person' && spoken(one.kind);
  return [one.side && titled(one.side), kind, seat, one.in_hand && spoken(one.in_hand), ...troubles(one)]
    .filter(Boolean)
    .join(' · ');
}

/** @param {{id: string, one: Combatant}} props */
export function StandUp({id, one}) {
  const lift = () => editSheet(id, {conditions: one.conditions.filter((condition) => condition !== 'prone')});
  return html`<button class="small best" onClick=${once(lift)}>Stand up</button>`;
}

/** @param {{id: string, one: Combatant}} props */
export function GmActions({id, one}) {
  return html`
    ${canRise(one) && html`<${StandUp} id=${id} one=${one} />`}
    <button class="small" onClick=${() => editSheet(id, {hidden: !one.hidden})}>
      ${one.hidden ? 'Reveal' : 'Hide'}
    </button>
    <button class="small" onClick=${() => update({tool: {kind: 'move', id}})}>Put elsewhere</button>
    <button class="small" onClick=${() => copy(one)}>Copy</button>
    <button class="small danger" onClick=${() => command('remove', {combatant: id})}>Remove</button>
  `;
}

export function Selected() {
  const [id, one] = [desk.selected, who(desk.selected)];
  if (!id || !one || !desk.card || desk.tool || desk.tab === 'sheet' || waiting()) return null;
  const friendly = one.side === who(actor())?.side;
  const against = options()?.maneuvers.filter(
    ({unavailable, targets, weapons}) => !unavailable && targets?.includes(id) && !(friendly && weapons),
  );
  return html`<section class="floating stack tight" aria-label="Selected">
    <div class="row">
      <h3 class="grow name"><${SideMark} side=${one.side} />${one.name}</h3>
      <button class="plain" aria-label="Close" onClick=${() => update({selected: null, card: false})}>×</button>
    </div>
    <p class="quiet">${gist(one)}</p>
    <div class="row wrap">
      ${against?.map(
        (maneuver) => html`<button class="small best" onClick=${() => choose(maneuver, id)}>${maneuver.label}</button>`,
      )}
      <button class="small" onClick=${() => update({tab: 'sheet'})}>Open sheet</button>
      ${isGm() && html`<${GmActions} id=${id} one=${one} />`}
    </div>
  </section>`;
}
