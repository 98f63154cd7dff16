// The offer of a whole fight with no GM and no friends.

import {FightPicture} from '../painting/fight-picture.js';
import {classes} from '../shared/html.js';
import {Action} from '../shared/widgets/forms.js';
import {tryAlone} from './host.js';
import {lengthOf} from './measured.js';

/** @import {Card} from '../shared/types.js' */
/** @import {Page} from './host.js' */

/** It takes less room once the host has run a fight for others. @param {Page & {card?: Card}} props */
export function Alone({listing, card, attempt}) {
  if (!card?.roles.length) return null;
  const [[role, hero]] = card.roles;
  const brief = listing.encounters.some(({alone, phase}) => !alone && phase !== 'setup');
  return (
    <section class={classes({card: true, first: true, brief})} aria-labelledby="try-alone">
      <FightPicture field={card.field} grounds={card.grounds} figures={card.figures} />
      <div class="stack">
        <p class="lead-in">New here? Start with this</p>
        <h2 id="try-alone">Try a fight alone</h2>
        <p class="pitch">
          Ride as {hero} in <i>{card.name}</i>. Autopilot plays everyone else, and a few hints show you how to steer and
          charge.
        </p>
        <div class="row wrap onward">
          <Action class="primary" act={() => attempt(() => tryAlone(card.scenario, role))}>
            Ride out
          </Action>
          {card.measured && <span class="quiet">{lengthOf(card.measured)}, and nothing to set up</span>}
        </div>
      </div>
    </section>
  );
}
