// When a fight that was tried alone has no more to offer: a battle, to learn about nerve, and then the way home.

import {useEffect, useState} from 'preact/hooks';
import {hostKey} from '../../host-key.js';
import {isOut} from '../../shared/conditions.js';
import {reason} from '../../shared/net/refusals.js';
import {book, everyone, isPlayer, plays, refuse, state} from '../../shared/seat.js';
import {troops} from '../../shared/troops/troops.js';
import {Action} from '../../shared/widgets/forms.js';
import {askHost} from '../state/host.js';

/** @import {Card} from '../../shared/types.js' */

export function Onward() {
  const {alone, phase} = state();
  if (!alone || !isPlayer() || !hostKey()) return null;
  const own = everyone().filter(([id, one]) => plays(id) && one.kind === 'person');
  if (phase !== 'over' && !own.every(([, one]) => isOut(one))) return null;
  return (
    <section class="stack tight what-next" aria-label="What next">
      {troops().length ? <Home /> : <Battle />}
    </section>
  );
}

function Home() {
  return (
    <>
      <h3>Next: a fight for your friends</h3>
      <p>
        Press <b>Run as GM</b> on any fight, and send each player a link.
      </p>
      <button class="primary" onClick={() => location.assign('../')}>
        Choose a fight
      </button>
    </>
  );
}

function Battle() {
  const [cards, setCards] = useState(/** @type {Card[] | null} */ (null));
  useEffect(() => {
    askHost('cards', {}).then(
      (found) => setCards(found.cards),
      () => setCards([]),
    );
  }, []);
  if (!cards) return null;
  const battles = cards.filter((card) => card.troops && card.roles.length);
  const battle = battles.find(({ruleset}) => ruleset === book().ruleset) ?? battles.at(0);
  if (!battle) return <Home />;
  const [[role]] = battle.roles;
  const ride = () =>
    askHost('create', {bundled: battle.scenario, alone: role}).then(
      ({encounter, tokens}) => location.assign(`${encounter}#${Object.values(tokens.players)[0]}`),
      (error) => refuse(reason(error)),
    );
  return (
    <>
      <h3>Next: {battle.name}</h3>
      <p>{battle.teaches}</p>
      <Action class="primary" act={ride}>
        Ride into battle
      </Action>
    </>
  );
}
