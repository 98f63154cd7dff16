// The bundled fights, each as a card.

import {useState} from 'preact/hooks';
import {FightPicture} from '../painting/fight-picture.js';
import {Action, Form, Select} from '../shared/widgets/forms.js';
import {counted} from '../shared/wording.js';
import {enter, link, tryAlone} from './host.js';
import {Evenness, lengthOf} from './measured.js';

/** @import {Card} from '../shared/types.js' */
/** @import {Page} from './host.js' */

/** The first is the one to start with. @param {Page & {cards: Card[]}} props */
export function ReadyMade({cards, label, attempt}) {
  if (!cards.length) return null;
  const rulesets = [...new Set(cards.map(({ruleset}) => ruleset))];
  const runs = cards.flatMap(({measured}) => measured?.runs ?? []);
  return (
    <section class="stack" aria-labelledby="ready-made">
      <h2 id="ready-made">Ready-made fights</h2>
      {runs.length > 0 && (
        <p class="quiet">
          The lengths and the shares of wins come from autopilot fighting each at least {Math.min(...runs)} times.
        </p>
      )}
      {rulesets.map((ruleset) => (
        <>
          <h3 class="ruleset">By the rules of {label(ruleset)}</h3>
          <div class="fights">
            {cards
              .filter((card) => card.ruleset === ruleset)
              .map((card) => (
                <Fight key={card.scenario} card={card} isFirst={card === cards[0]} attempt={attempt} />
              ))}
          </div>
        </>
      ))}
    </section>
  );
}

/** @param {{card: Card, isFirst: boolean, attempt: Page['attempt']}} props */
function Fight({card, isFirst, attempt}) {
  const {scenario, name, teaches, players, roles, measured} = card;
  const [casting, setCasting] = useState(false);
  const run = () => attempt(() => link.request('create', {bundled: scenario}).then(enter));
  return (
    <article class="card fight" aria-label={name}>
      <FightPicture field={card.field} grounds={card.grounds} figures={card.figures} />
      {isFirst && <b class="ribbon">Start here</b>}
      <header>
        <h4>{name}</h4>
        <p class="quiet facts">
          {measured && <span>{lengthOf(measured)}</span>} {players > 0 && <span>{counted(players, 'player')}</span>}
        </p>
      </header>
      <p class="teaches">{teaches}</p>
      {measured && <Evenness measured={measured} />}
      <div class="row">
        <Action class="grow" act={run}>
          Run as GM
        </Action>
        {roles.length > 0 && (
          <button class="grow" aria-expanded={casting} onClick={() => setCasting(!casting)}>
            Try alone
          </button>
        )}
      </div>
      {casting && <Casting card={card} attempt={attempt} />}
    </article>
  );
}

/** @param {{card: Card, attempt: Page['attempt']}} props */
function Casting({card: {scenario, roles}, attempt}) {
  const [role, setRole] = useState(roles[0][0]);
  return (
    <Form class="row casting" send={() => attempt(() => tryAlone(scenario, role))}>
      <Select label="Play as" value={role} set={setRole} choices={roles} />
      <button class="primary">Ride out</button>
    </Form>
  );
}
