// A newcomer's hints on the screen: a few words, and a ring round what they are about.

import {useEffect, useLayoutEffect, useRef, useState} from 'preact/hooks';
import {chances, forecast} from '../../shared/planner/foresight.js';
import {actor, chosen, mayAct, options} from '../../shared/planner/plan.js';
import {cast, isAsked, isPlayer, plays, state} from '../../shared/seat.js';
import {troopOf} from '../../shared/troops/troops.js';
import {CLICK} from '../../shared/wording.js';
import {encounter, narrow} from '../state/desk.js';
import {shownEvents} from '../state/story.js';
import {hintFor, wantsHints} from './choosing.js';
import {askForHints, decline, memory, present, putAway} from './memory.js';
import {placeBeside} from './placing.js';

/** @import {Hint, Moment, Subject} from './choosing.js' */
/** @import {Box} from './placing.js' */

const SETTLING = 400; // milliseconds for which a hint must apply before it is shown, and so used up
const FOLLOWING = 120; // milliseconds between looks at where its subject is
const RING = 5; // pixels around the subject
const PARTS = {
  confirm: '.confirm .primary',
  spur: '.confirm .best',
  hit: '.gist .hit',
  risk: '.gist .risks',
  nerve: '.gist .nerve-odds',
  log: '#tab-log',
};

const areHintsOn = () => isPlayer() && wantsHints({...state(), encounter}, memory);

/** @returns {Moment['plan']} */
function planInHand() {
  const maneuver = chosen();
  if (!maneuver) return null;
  const foreseen = forecast();
  return {maneuver, preview: foreseen?.result, odds: chances()?.result?.odds, needsSpurs: Boolean(foreseen?.spurred)};
}

/** @returns {Moment | null} */
function moment() {
  const me = actor();
  if (!me || state().phase !== 'playing' || state().decided) return null;
  return {
    me,
    cast: cast(),
    troops: state().troops,
    isMyTurn: mayAct(),
    maneuvers: options()?.maneuvers ?? [],
    plan: planInHand(),
    hasRolled: shownEvents().some((event) => event.faces && event.roll !== 'initiative' && plays(event.for ?? null)),
    tap: CLICK,
  };
}

export function Hints() {
  const now = areHintsOn() ? moment() : null;
  const hint = now && hintFor(now, memory);
  const isAnswering = Object.values(state().prompts).some(isAsked);
  useEffect(() => {
    if (isAnswering || hint?.id === memory.showing) return;
    putAway();
    const timer = hint ? setTimeout(present, SETTLING, hint.id) : undefined;
    return () => clearTimeout(timer);
  }, [hint?.id, isAnswering]);
  if (!hint || hint.id !== memory.showing || isAnswering) return null;
  return <Shown key={hint.id} hint={hint} />;
}

/** On a narrow screen it lies over the turn order, where it hides neither the map nor a control. @param {{hint: Hint}} props */
function Shown({hint: {text, subject}}) {
  const bubble = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [layout, setLayout] = useState(/** @type {ReturnType<typeof layoutOf> | null} */ (null));
  useLayoutEffect(() => {
    const follow = () => {
      const now = bubble.current && layoutOf(subject, bubble.current);
      setLayout((was) => (JSON.stringify(was) === JSON.stringify(now) ? was : now));
    };
    follow();
    const timer = setInterval(follow, FOLLOWING);
    return () => clearInterval(timer);
  }, [JSON.stringify(subject), narrow.matches]);
  const {ring, place} = layout ?? {};
  return (
    <>
      {ring && (
        <div
          class="tip-ring"
          style={{left: ring.left, top: ring.top, width: ring.right - ring.left, height: ring.bottom - ring.top}}
        />
      )}
      <div
        class="tip"
        role="status"
        aria-label="Hint"
        ref={bubble}
        data-arrow={place?.arrow}
        style={place ? {left: place.left, top: place.top, '--along': `${place.along}px`} : {}}
      >
        <p>{text}</p>
        <button class="decline" onClick={decline}>
          No hints
        </button>
        <button onClick={putAway}>Got it</button>
      </div>
    </>
  );
}

/** @param {Subject} subject @param {HTMLElement} bubble */
function layoutOf(subject, bubble) {
  const map = document.querySelector('.map')?.getBoundingClientRect();
  const ring = ringRound(subject);
  const size = {width: bubble.offsetWidth, height: bubble.offsetHeight};
  return {ring, place: ring && map && !narrow.matches ? placeBeside(ring, map, size) : null};
}

/** Null while it is out of sight. @param {Subject} subject @returns {Box | null} */
function ringRound(subject) {
  const element = 'part' in subject ? document.querySelector(PARTS[subject.part]) : tokenOf(subject.token);
  const frame = element?.closest('.map, .pane, aside')?.getBoundingClientRect();
  if (!element || !frame) return null;
  const {left, top, right, bottom} = element.getBoundingClientRect();
  if (right < frame.left || left > frame.right || bottom < frame.top || top > frame.bottom) return null;
  return {left: left - RING, top: top - RING, right: right + RING, bottom: bottom + RING};
}

/** For one of a troop, the troop's banner. @param {string} id */
const tokenOf = (id) => document.querySelector(`[data-token="${troopOf(id) ?? id}"]`);

/** For any player, at any table. */
export function HintsSwitch() {
  if (!isPlayer() || state().tournament) return null;
  return (
    <button
      class="plain hints-switch"
      aria-label="Hints"
      title={areHintsOn() ? 'Turn hints off' : 'Show hints as they come up'}
      aria-pressed={areHintsOn()}
      onClick={areHintsOn() ? decline : askForHints}
    >
      ?
    </button>
  );
}
