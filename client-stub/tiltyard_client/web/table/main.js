// The table's page: how its parts are laid out.

import {useLayoutEffect, useRef} from 'preact/hooks';
import {hostKey} from '../host-key.js';
import icon from '../icon.svg';
import {Notices, Shut} from '../notices.js';
import {classes} from '../shared/html.js';
import {cancelPlan, plan} from '../shared/planner/plan.js';
import {isGm, isGmSeat, isPlayer, isWelcomed, link, live, refuse, scene, state} from '../shared/seat.js';
import {Controls} from '../shared/widgets/controls.js';
import {titled} from '../shared/wording.js';
import {start} from '../start.js';
import {FieldPanel} from './gm/field.js';
import {NewCombatant} from './gm/new-combatant.js';
import {Players} from './gm/players.js';
import {RulesPanel} from './gm/rules.js';
import {Hints, HintsSwitch} from './hints/hints.js';
import {Onward} from './hints/onward.js';
import {Looking} from './map/fog/looking.js';
import {FieldMap} from './map/map.js';
import {Selected} from './map/selected.js';
import {ToolCard} from './map/tool-card.js';
import {Latest} from './panels/latest.js';
import {Log} from './panels/log.js';
import {Prompts} from './panels/prompts.js';
import {Presence, Roster} from './panels/roster.js';
import {Sheet} from './panels/sheet.js';
import {Scoreboard} from './panels/tournament.js';
import {Turn} from './panels/turn.js';
import {Waiting} from './panels/waiting.js';
import {TableDrop} from './pictures/files.js';
import {ReplayOffer, ReplayShortcut} from './replay/buttons.js';
import {ReplayPanel} from './replay/panel.js';
import {leave} from './replay/playback.js';
import {ReplayLog} from './replay/story.js';
import {wantedFor} from './state/attention.js';
import {desk, narrow, openTab, update} from './state/desk.js';
import {followTheParty} from './state/following.js';
import {getAHeadStart} from './state/head-start.js';
import {isHost} from './state/host.js';
import {rollWhatIsDelegated} from './state/rolling.js';
import {unread} from './state/story.js';

// Escape backs out of one thing at a time, the nearest first.
addEventListener('keydown', ({key, target}) => {
  if (key !== 'Escape') return;
  const {tool} = desk;
  const typing = /** @type {Element} */ (target).closest?.('input, select');
  if (live.refusal) refuse(null);
  else if (typing instanceof HTMLElement) typing.blur();
  else if (tool) update({tool: 'points' in tool && tool.points.length ? {...tool, points: []} : null});
  else if (desk.card) update({card: false, selected: null});
  else if (scene()) leave();
  else cancelPlan();
});

function Table() {
  if (!isWelcomed() || !live.book || link().status === 'closed') {
    return <Shut link={link()} advice="Ask your GM for a new one, and open the whole of it." />;
  }
  const notices = <Notices link={link()} refusal={live.refusal} dismiss={() => refuse(null)} />;
  if (state().waiting && !isGmSeat())
    return (
      <>
        <Waiting />
        {notices}
      </>
    );

  const wanted = wantedFor();
  return (
    <div class={classes({table: true, wanted: wanted && !isGm(), replaying: scene()})}>
      <Bar wanted={wanted?.text} />
      {!narrow.matches && (
        <section class="pane acting" aria-label="Turn">
          <TurnOrReplay />
        </section>
      )}
      <main>
        {state().tournament && state().phase !== 'setup' ? <Scoreboard /> : <Roster />}
        <ToolCard />
        <FieldMap>
          <div class="overlay">
            {!narrow.matches && <Selected />}
            <Prompts />
            {!narrow.matches && <Looking />}
          </div>
        </FieldMap>
        <Hints />
      </main>
      <Tabs />
      <TableDrop />
      {notices}
    </div>
  );
}

/** @param {{wanted?: string}} props */
function Bar({wanted}) {
  const {name, phase, round, held, alone} = state();
  const when = round ? `Round ${round}` : 'Initiative';
  const playing = held ? `${when}, autopilot held` : when;
  const stage = {setup: 'Setting up', playing, paused: `${when}, paused`, over: 'Over'}[phase];
  return (
    <header class="bar">
      {isHost() || (alone && hostKey()) ? (
        <a class="home-link" href="../">
          <img src={icon} alt="" />
          Home
        </a>
      ) : (
        <img src={icon} alt="" />
      )}
      <h1>{name}</h1>
      <span class="stage">{scene() ? 'Replay' : stage}</span>
      <strong class="summons" role="status">
        {!isGm() && wanted}
      </strong>
      {!(alone && state().players.length === 1) && <Presence />}
      <ReplayShortcut />
      <HintsSwitch />
      {(isGmSeat() || isPlayer()) && (
        <button
          class="plain sound"
          aria-label="Chime when I am wanted"
          title="Chime when I am wanted"
          aria-pressed={!desk.muted}
          onClick={() => update({muted: !desk.muted})}
        >
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d={`M3 12c1-1 1-3 1-5a4 4 0 0 1 8 0c0 2 0 4 1 5zM7 14h2${desk.muted ? 'M2 2l12 13' : ''}`} />
          </svg>
        </button>
      )}
      {isGm() && <Controls onStart={() => update({tab: 'turn', tool: null, selected: null, camera: null})} />}
    </header>
  );
}

function TurnOrReplay() {
  if (scene()) return <ReplayPanel />;
  return (
    <>
      <Onward />
      <Turn />
      {!plan() && <ReplayOffer />}
    </>
  );
}

const TurnAndLatest = () => (
  <>
    {!['setup', 'over'].includes(state().phase) && !scene() && !state().tournament && <Latest />}
    <TurnOrReplay />
  </>
);

function Tabs() {
  const panels = new Map(
    Object.entries({
      ...(narrow.matches && {turn: TurnAndLatest}),
      log: scene() ? ReplayLog : Log,
      sheet: Sheet,
      ...(isGm() && {add: NewCombatant, field: FieldPanel, players: Players, rules: RulesPanel}),
    }),
  );
  const names = [...panels.keys()];
  const shown = panels.has(desk.tab) ? desk.tab : 'log';
  const Shown = panels.get(shown) ?? Log;
  const pane = useRef(/** @type {HTMLDivElement | null} */ (null));
  // A plan, the menu and a replay each begin at their top, wherever the one before was scrolled to.
  useLayoutEffect(() => {
    if (shown === 'turn') pane.current?.scrollTo(0, 0);
  }, [Boolean(plan()), Boolean(scene()), state().phase === 'over']);
  const step = (/** @type {KeyboardEvent} */ {key}) => {
    const by = {ArrowLeft: names.length - 1, ArrowRight: 1}[key];
    const next = by && document.getElementById(`tab-${names[(names.indexOf(shown) + by) % names.length]}`);
    if (!next) return;
    next.focus();
    next.click();
  };
  return (
    <aside>
      <div role="tablist" onKeyDown={step}>
        {names.map((tab) => (
          <button
            role="tab"
            id={`tab-${tab}`}
            aria-selected={tab === shown}
            tabindex={tab === shown ? 0 : -1}
            onClick={() => openTab(tab)}
          >
            {tab === 'turn' && scene() ? 'Replay' : titled(tab)}
            {tab === 'log' && tab !== shown && !scene() && unread() > 0 && <span class="badge">{unread()}</span>}
          </button>
        ))}
      </div>
      {narrow.matches && <Looking />}
      {narrow.matches && <Selected />}
      <div
        role="tabpanel"
        key={shown}
        ref={pane}
        aria-labelledby={`tab-${shown}`}
        class={classes({pane: true, log: shown === 'log'})}
      >
        <Shown />
      </div>
    </aside>
  );
}

followTheParty();
rollWhatIsDelegated();
getAHeadStart();
start(<Table />);
