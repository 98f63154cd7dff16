// What stays in view beside Confirm: a refusal, or else the chance to hit, one's own risk, and what the plan leaves.

import {classes} from '../html.js';
import {nameOf} from '../seat.js';
import {SHAPE_FIELDS} from '../troops/commanding.js';
import {Margin, NerveGist, TroopRisk} from '../troops/nerve.js';
import {about, meanHits} from '../troops/prospects.js';
import {troopNamed} from '../troops/troops.js';
import {percent, told} from '../wording.js';
import {chances, forecast} from './foresight.js';
import {isCasting} from './marks.js';
import {bystanders} from './notices.js';
import {actor, areaPower, chosen, lacking, plan, situation} from './plan.js';
import {Reaching} from './reaching.js';
import {ownRisks, settings} from './weighing.js';

/** @import {Odds, Outlook, Preview} from '../types.js' */

export function Gist() {
  const {result, refusal, fresh} = (!lacking() && forecast()) || {};
  const odds = result && chances()?.result?.odds;
  const stale = result && !(fresh && chances()?.fresh);
  return (
    <div class={classes({forecast: true, gist: true, stale})} aria-live="polite">
      {refusal && <p class="warning">{refusal}</p>}
      {result && <Reaching />}
      {odds && (
        <div class="row">
          <Hit odds={odds} />
          <Risks odds={odds} />
        </div>
      )}
      {odds && <NerveGist odds={odds} />}
      {odds && <Margin odds={odds} />}
      {result && !odds && <NoOdds />}
      {result && <Terms found={result} />}
    </div>
  );
}

function NoOdds() {
  const reason = chances()?.result?.reason ?? chances()?.refusal;
  return <p class="quiet">{reason ?? 'Working out the odds…'}</p>;
}

/** @param {{odds: Odds}} props */
function Hit({odds}) {
  if (areaPower() || !plan()?.target || chosen()?.target !== 'required') return null;
  if (!chosen()?.weapons && !plan()?.fields.power) return null;
  const all = chances()?.result?.marks ?? [];
  const blows = all.filter(({kind}) => kind === 'blow').length;
  if (troopNamed(actor()) && blows > 1) {
    return (
      <p class="hit" title="The mean number of its attacks that hit">
        <b>{about(meanHits(all, odds))}</b> of {blows} hit
      </p>
    );
  }
  return (
    <p class="hit">
      <b>{percent(odds.hit)}</b> to {isCasting() ? 'work' : 'hit'}
    </p>
  );
}

/** @param {Outlook} risk */
function inWords({damage, down, out}) {
  const parts = [
    down > 0 && `${percent(down)} to go down`,
    out > 0 && `${percent(out)} to be put out`,
    damage > 0 && `${damage < 0.05 ? '<0.1' : damage.toFixed(1)} damage`,
  ];
  return parts.filter(Boolean).join(', ');
}

/** @param {{odds: Odds}} props */
function Risks({odds}) {
  const known = situation();
  const isTroop = Boolean(troopNamed(actor()));
  const risks = known && !isTroop ? ownRisks(odds, known) : [];
  const [likeliest, ...others] = bystanders();
  return (
    <div class="risks grow">
      {isTroop && <TroopRisk odds={odds} />}
      {!isTroop && !risks.length && !likeliest && <p class="quiet">No risk on this turn</p>}
      {likeliest && (
        <p>
          <b>{likeliest.brief}</b>
          {others.length > 0 && `, and ${others.length} more may`}
        </p>
      )}
      {risks.map(([id, risk]) => (
        <p key={id}>
          <b>{id === actor() ? 'Own risk' : nameOf(id)}:</b> {inWords(risk)}
        </p>
      ))}
    </div>
  );
}

/** What the plan sets, and what it leaves for the next turn. @param {{found: Preview}} props */
function Terms({found}) {
  const draft = plan();
  const known = situation();
  const set = draft && known ? settings(draft, found, known) : [];
  const lines = set
    .filter(({name}) => name !== 'power') // which Confirm names
    .filter(({name}) => !SHAPE_FIELDS.includes(name)) // which have controls of their own
    .map(({spec, value}) => {
      if (value === true) return spec.label;
      return `${spec.label}: ${spec.kind === 'combatant' ? nameOf(String(value)) : told(value)}`;
    });
  const all = [...lines, ...found.leaves];
  return all.length ? <p class="terms">{all.join(' · ')}</p> : null;
}
