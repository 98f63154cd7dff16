// Tiltyard's own small window: how the fight stands, what it waits for, and the GM's controls.

import {AutopilotChecks, AutopilotStatus, isPiloted} from '../../../web/shared/autopilot/controls.js';
import {Fairness} from '../../../web/shared/autopilot/fairness.js';
import {headline, verdict, whoseTurn} from '../../../web/shared/combatants.js';
import {Goals} from '../../../web/shared/goals.js';
import {handedBack} from '../../../web/shared/planner/journey.js';
import {RidingOn} from '../../../web/shared/planner/riding-on.js';
import {commands, foundIn, live, nameOf, state} from '../../../web/shared/seat.js';
import {Joust} from '../../../web/shared/tournament/joust.js';
import {TournamentPanel} from '../../../web/shared/tournament/panel.js';
import {TournamentSettings} from '../../../web/shared/tournament/settings.js';
import {Controls} from '../../../web/shared/widgets/controls.js';
import {Action, Section} from '../../../web/shared/widgets/forms.js';
import {readScene, selectedTokens, viewedScene, viewScene} from '../adapter/scene.js';
import {notify, openWindow} from '../adapter/screen.js';
import {me} from '../adapter/world.js';
import {offerManeuvers} from '../drags.js';
import {allFights} from '../fights.js';
import {release} from '../writing/release.js';
import {openEncounterWindow} from './encounter.js';
import {Complaints} from './form.js';
import {Prompts} from './prompts.js';
import {openServerWindow} from './server.js';
import {Tasks} from './tasks.js';
import {Troops} from './troops.js';
import {Wounds} from './wounds.js';

/** @import {State} from '../../../web/shared/types.js' */
/** @import {Frame} from '../adapter/screen.js' */
/** @import {Fight} from '../fight.js' */

const NO_GM = 'No GM is online in Foundry. Your moves still count, and the scene will catch up when one is back.';
const LOST = 'The connection to the server is lost. Reconnecting…';
const BLIP = 2000; // ms; trouble that passes sooner is shown here, but is not worth a notification

const sceneName = (/** @type {Fight} */ {link}) => readScene(link.scene)?.name;

/** Whether a prompt is for one of the GM's own, or for a player who is away. @param {Fight} fight */
function asksGm({state, seat}) {
  const players = Object.values(state?.prompts ?? {}).map((prompt) => state && foundIn(state, prompt.for)?.player);
  return players.some((player) => !player || !seat?.presence?.players[player]);
}

/** @param {Fight} fight */
function noteOn(fight) {
  if (!fight.running) return ' (over)';
  return asksGm(fight) ? ' (waiting for you)' : '';
}

/** What the user should be warned of, if anything. @param {Fight} fight */
function troubleWith(fight) {
  if (!fight.attended) return asksGm(fight) ? `The fight on “${sceneName(fight)}” is waiting for your answer.` : '';
  if (fight.seat?.status === 'lost') return LOST;
  return fight.unwritten && fight.running && !me().gm ? NO_GM : '';
}

/** A button for each fight whose scene is not the one in view. */
function outOfView() {
  return allFights()
    .filter(({link}) => link.scene !== viewedScene())
    .map((fight) => {
      const view = () => viewScene(fight.link.scene);
      return (
        <Action key={fight.link.scene} act={view}>
          View {sceneName(fight)}
          {noteOn(fight)}
        </Action>
      );
    });
}

const Autopilot = () =>
  me().gm ? (
    <Section title="Autopilot and fairness">
      <div class="stack">
        <AutopilotChecks />
        <Fairness />
      </div>
    </Section>
  ) : (
    <AutopilotChecks />
  );

function Tournament() {
  if (state().tournament) {
    return (
      <>
        <Joust />
        <TournamentPanel withoutCards />
      </>
    );
  }
  if (!me().gm || state().phase !== 'setup') return null;
  return (
    <Section title="Tournament">
      <TournamentSettings />
    </Section>
  );
}

export class Panel {
  /** @type {Frame | null} */
  #frame = null;
  #trouble = '';
  #attended = false;

  /** @param {Fight} fight */
  constructor(fight) {
    this.fight = fight;
    this.prompts = new Prompts(fight);
    this.wounds = me().gm ? new Wounds(fight) : null;
    fight.watch(() => {
      this.#follow();
      this.#warn();
    });
  }

  #follow() {
    const {attended, running} = this.fight;
    if (attended && !this.#attended && running) this.open();
    this.#attended = attended;
    if (attended) return;
    this.#frame?.close();
    this.#frame = null;
  }

  open() {
    const position = {width: 340, left: 120, top: 90};
    const onClose = () => (this.#frame = null);
    this.#frame ??= openWindow({name: 'panel', title: 'Tiltyard', position, view: () => this.#view(), onClose});
    this.#frame.raise();
  }

  #warn() {
    const {fight} = this;
    const trouble = troubleWith(fight);
    if (trouble && trouble !== this.#trouble) {
      setTimeout(() => this.#trouble === trouble && !fight.closed && notify('warn', trouble), BLIP);
    }
    this.#trouble = trouble;
  }

  #view() {
    const {fight} = this;
    const {state, seat, problem} = fight;
    const warning = problem?.message ?? this.#trouble;
    const round = state?.round && state.phase !== 'over' ? `Round ${state.round}: ` : '';
    const idle = !fight.running || state?.phase === 'setup';
    // A link would put the token where other modules, and a shared screen, could see it.
    const browse = () => open(`${fight.link.server}/e/${fight.link.encounter}#${seat?.token}`, '_blank', 'noopener');
    const next = () => release(fight).then(() => openEncounterWindow(selectedTokens()));
    return (
      <>
        {state && me().gm && <Controls />}
        <h3 role="status">{state ? `${round}${headline()}. ${verdict()}` : 'Not connected'}</h3>
        {state && (
          <>
            {state.decided && !state.tournament && whoseTurn() && <p>If play goes on, it is {whoseTurn()}.</p>}
            <AutopilotStatus />
            <RidingOn />
            <Goals />
          </>
        )}
        <Complaints text={warning} />
        {state && state.phase !== 'paused' && <div class="buttons">{this.#waiting(state)}</div>}
        {state && live.book && <Tournament />}
        {state && live.book && fight.running && <Autopilot />}
        {state && live.book && fight.running && me().gm && <Troops fight={fight} />}
        {state && live.book && fight.running && me().gm && !state.tournament && <Tasks fight={fight} />}
        <div class="buttons">
          {seat && <Action act={browse}>Open the browser table</Action>}
          {me().gm && warning && <Action act={() => openServerWindow(() => fight.join())}>Server</Action>}
          {me().gm && (warning || idle) && <Action act={() => this.#release()}>Release the scene</Action>}
          {me().gm && state?.phase === 'over' && <Action act={next}>Next fight</Action>}
          {this.wounds?.due && <Action act={() => this.wounds?.open()}>Write back wounds</Action>}
        </div>
        {me().gm && <div class="buttons">{outOfView()}</div>}
      </>
    );
  }

  /** @param {State} state */
  #waiting({prompts, tournament, turn: {actor}}) {
    const asked = Object.entries(prompts).map(([id, prompt]) => {
      if (!commands(prompt.for)) return <p>Waiting for {nameOf(prompt.for)}.</p>;
      return <Action act={() => this.prompts.open(id)}>Answer for {nameOf(prompt.for)}</Action>;
    });
    if (asked.length || tournament || !actor || !commands(actor) || isPiloted()) return asked;
    return (
      <>
        {handedBack(actor) && <p>{handedBack(actor)?.text}</p>}
        <Action act={() => offerManeuvers(this.fight, actor)}>Choose a maneuver</Action>
      </>
    );
  }

  #release() {
    const {fight} = this;
    if (!fight.running) return release(fight);
    const confirmed = () => {
      frame.close();
      return release(fight);
    };
    const view = () => (
      <>
        <p>The fight is not over. It will stay on the server, but this scene will no longer follow it.</p>
        <div class="buttons">
          <Action act={() => frame.close()}>Cancel</Action>
          <Action act={confirmed}>Release it</Action>
        </div>
      </>
    );
    const frame = openWindow({name: 'release', title: 'Release the scene?', position: {width: 380}, view});
  }
}
