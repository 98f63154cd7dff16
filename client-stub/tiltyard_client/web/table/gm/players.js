// The GM's panel for seats: invite, copy or renew a link, revoke.

import {CopyAllLinks, LoopbackWarning, SeatLink, useLinks} from '../../links.js';
import {isPerson} from '../../shared/combatants.js';
import {draftOf} from '../../shared/drafts.js';
import {playerName} from '../../shared/labels.js';
import {editedTable, editSheet, editTable} from '../../shared/net/edits.js';
import {reason} from '../../shared/net/refusals.js';
import {command, everyone, isHere, link, refuse, state} from '../../shared/seat.js';
import {actors} from '../../shared/troops/troops.js';
import {Action, binding, Check, Entry, Form, Select} from '../../shared/widgets/forms.js';
import {namesTyped} from '../../shared/wording.js';
import {Fold} from './folds.js';

/** @import {Links, Markup} from '../../shared/types.js' */

const invitation = draftOf('players');

/** Gives a player someone whom no one plays. @param {{player: string}} props */
function Casting({player}) {
  const free = actors().filter(([, one]) => !one.player && (isPerson(one) || one.acts));
  const called = playerName(player);
  if (!free.length) return null;
  return (
    <Select
      aria-label={`Whom ${called} plays`}
      none={`Give ${called} someone…`}
      choices={free.map(([id, {name}]) => [id, name])}
      set={(/** @type {string | null} */ id) => id && editSheet(id, {player: called, autopilot: false})}
    />
  );
}

export function Players() {
  const name = invitation.read()?.name;
  const {links, renew} = useLinks(link(), {}, state().players);
  if (!links) return null;
  const tokens = new Map(Object.entries(links.tokens.players));
  const players = new Set([...tokens.keys(), ...everyone().flatMap(([, one]) => one.player ?? [])]);
  const invite = async () => {
    for (const player of namesTyped(name)) {
      if (!(await command('invite', {player}))) return;
    }
    if (invitation.read()?.name === name) invitation.write(null);
  };
  const revoke = (/** @type {string} */ player) =>
    confirm(`Revoke ${playerName(player)}’s link? It stops working at once.`) && command('revoke', {player});
  /** This page goes on with the GM's new link. @param {Links} fresh */
  const keep = ({tokens}) => history.replaceState(null, '', `#${(link().token = tokens.gm)}`);
  /** @type {(seat: string, whose: string, token: string) => Markup} */
  const seatLink = (seat, whose, token) => {
    const replace = () => renew(seat).then(keep, (error) => refuse(reason(error)));
    return <SeatLink links={links} token={token} whose={whose} renew={replace} />;
  };
  return (
    <div class="stack">
      <LoopbackWarning links={links} />
      <Form class="row" send={invite}>
        <Entry
          class="grow"
          aria-label="New player’s name"
          placeholder="Names, with commas between"
          required
          {...binding({name}, invitation.change)('name')}
        />
        <button class="primary">Invite</button>
      </Form>
      <CopyAllLinks links={links} />
      {[...players].map((player) => {
        const [token, called] = [tokens.get(player), playerName(player)];
        const theirs = actors().flatMap(([, one]) => (one.player === player && !one.rider ? one.name : []));
        const plays = theirs.length ? `plays ${theirs.join(', ')}` : 'plays no one yet';
        return (
          <section class="stack tight" key={player}>
            <div class="row">
              <p class="grow">
                <b>{called}</b>{' '}
                <span class="quiet">
                  {isHere(player) ? 'here' : 'away'} · {plays}
                </span>
              </p>
              {token ? (
                <Action class="small danger" aria-label={`Revoke ${called}`} act={() => revoke(player)}>
                  Revoke
                </Action>
              ) : (
                <Action class="small" act={() => command('invite', {player})}>
                  Invite {called}
                </Action>
              )}
            </div>
            {token && seatLink(player, called, token)}
            {!theirs.length && <Casting player={player} />}
          </section>
        );
      })}
      <Check
        label="Players may fill in their own sheets before the start"
        {...binding(editedTable(), editTable)('players_edit')}
      />
      <Fold title="Links for spectators and the GM">
        <div class="stack">
          <section class="stack tight">
            <p>
              <b>Spectators</b> <span class="quiet">only watch</span>
            </p>
            {seatLink('spectator', 'spectators', links.tokens.spectator)}
          </section>
          <section class="stack tight">
            <p>
              <b>GM</b> <span class="quiet">keep this one to yourself</span>
            </p>
            {seatLink('gm', 'the GM', links.tokens.gm)}
          </section>
        </div>
      </Fold>
    </div>
  );
}
