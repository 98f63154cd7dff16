// Foundry's chat log, status effects and combat tracker. Players can read all that is written here.

import {titled} from '../../../web/shared/wording.js';
import {viewedScene} from './scene.js';
import {notify} from './screen.js';
import {MODULE, ours} from './world.js';

/** @import {Card, Tracker} from '../types.js' */

const STATUS = `${MODULE}-`;
const NO_EFFECTS = 'This game system refuses Tiltyard’s status effects. Conditions are in chat and the browser table.';
const ICONS = new Map([
  ['prone', 'falling'],
  ['unaware', 'blind'],
  ['shaken', 'daze'],
  ['routed', 'terror'],
  ['withdrawn', 'door-exit'],
  ['incapacitated', 'unconscious'],
  ['dead', 'skull'],
]);

/** What the game system has turned down is not asked of it again, since each refusal may bring a notification. */
const refused = {effects: new Set(), combatants: new Set()};

/** The ids of the events that have a message. @param {string} encounter */
export function postedEvents(encounter) {
  const marks = game.messages.contents.map((message) => message.flags[MODULE]);
  return new Set(marks.flatMap((mark) => (mark?.encounter === encounter && mark.events) || []));
}

/** @param {string} encounter @param {Card} card */
export async function post(encounter, {events, speaker, content, dice}) {
  const results = dice?.faces.map((result) => ({result, active: true}));
  const die = results && {class: 'Die', number: results.length, faces: dice?.sides, evaluated: true, results};
  await CONFIG.ChatMessage.documentClass.create({
    speaker: {alias: speaker},
    // Foundry would turn `[[1d6]]` or `@UUID[…]` in a name into a roll or a link; a word joiner keeps it text.
    content: content.outerHTML.replaceAll('[', '\u2060['),
    rolls: die ? [foundry.dice.Roll.fromTerms([foundry.dice.terms.Die.fromData(die)])] : [],
    flags: {[MODULE]: {encounter, events}},
  });
}

/** A card has a paragraph for each of its events. @param {string} encounter @param {Set<string>} undone events' ids */
export async function strikeOut(encounter, undone) {
  for (const message of game.messages.contents) {
    const {encounter: own, events = []} = message.flags[MODULE] ?? {};
    if (own !== encounter || !events.some((id) => undone.has(id))) continue;
    const {body} = new DOMParser().parseFromString(message.content, 'text/html');
    const lines = [...body.querySelectorAll(`.${MODULE}-card > p`)];
    const struck = lines.filter((line, index) => undone.has(events[index]) && !line.querySelector('s'));
    for (const line of struck) line.innerHTML = `<s>${line.innerHTML}</s> (undone)`;
    if (struck.length) await message.update({content: body.innerHTML});
  }
}

/**
 * The effects have ids of their own, so that a game system's `prone` is neither set off nor taken away.
 * @param {string} sceneId
 * @param {(token: string) => string[] | null} conditionsOf null leaves a token as it is
 * @param {(actor: string, condition: string) => boolean} spared from being cleared, by the actor's uuid
 */
export async function showConditions(sceneId, conditionsOf, spared) {
  /** @type {Map<Foundry.Actor, string[]>} Linked tokens share an actor. */
  const wanted = new Map();
  for (const {id, actor} of game.scenes.get(sceneId)?.tokens.contents ?? []) {
    const conditions = conditionsOf(id);
    if (actor && conditions) wanted.set(actor, [...(wanted.get(actor) ?? []), ...conditions]);
  }
  for (const [actor, conditions] of wanted) {
    const shown = [...actor.statuses].filter((id) => id.startsWith(STATUS)).map((id) => id.slice(STATUS.length));
    for (const condition of new Set([...shown, ...conditions])) {
      const active = conditions.includes(condition);
      const attempt = `${actor.uuid} ${condition}`;
      if (active === shown.includes(condition)) continue;
      if (active ? refused.effects.has(attempt) : spared(actor.uuid, condition)) continue;
      await actor.toggleStatusEffect(registered(condition), {active});
      if (!active || actor.statuses.has(STATUS + condition)) continue;
      if (!refused.effects.size) notify('info', NO_EFFECTS);
      refused.effects.add(attempt);
    }
  }
}

/** @param {string} condition */
function registered(condition) {
  const id = STATUS + condition;
  const status = {id, name: titled(condition), img: `icons/svg/${ICONS.get(condition) ?? 'aura'}.svg`, hud: false};
  if (game.release.generation >= 14) CONFIG.statusEffects[id] ??= status;
  else if (!CONFIG.statusEffects.some((known) => known.id === id)) CONFIG.statusEffects.push(status);
  return id;
}

/** @param {string} encounter */
const combatOf = (encounter) => game.combats.contents.find((combat) => combat.flags[MODULE]?.encounter === encounter);

/** @param {Foundry.Combatant} combatant */
const nameOf = (combatant) => combatant.flags[MODULE]?.combatant;

/** @param {string} encounter */
export async function dropTracker(encounter) {
  await combatOf(encounter)?.delete();
}

/** @param {string} encounter @param {string} sceneId @param {Tracker} tracker */
export async function showTracker(encounter, sceneId, {rows, round, actor}) {
  const fresh = {scene: sceneId, active: true, flags: {[MODULE]: {encounter}}};
  const combat = combatOf(encounter) ?? (await CONFIG.Combat.documentClass.create(fresh));
  if (!combat) return;
  const listed = new Map(combat.combatants.contents.map((one) => [nameOf(one), one]));
  const gone = combat.combatants.contents.filter((one) => !rows.some((row) => row.id === nameOf(one)));
  // pf2e takes no token from a scene that is out of view, so that refusal says nothing of the next try.
  const view = viewedScene() === sceneId;
  const attempt = (/** @type {string} */ id) => `${combat.id} ${id} ${view}`;
  const added = [];
  const changed = [];
  for (const [index, {id, name, token, defeated}] of rows.entries()) {
    const old = listed.get(id);
    const initiative = rows.length - index;
    if (!old) {
      if (refused.combatants.has(attempt(id))) continue;
      const link = token && {tokenId: token.id, sceneId, actorId: token.actor?.id};
      added.push({...link, name, initiative, defeated, flags: {[MODULE]: {combatant: id}}});
    } else if (old.initiative !== initiative || old.defeated !== defeated) {
      changed.push({_id: old.id, initiative, defeated});
    }
  }
  if (gone.length)
    await combat.deleteEmbeddedDocuments(
      'Combatant',
      gone.map((one) => one.id),
      ours(),
    );
  if (added.length) await combat.createEmbeddedDocuments('Combatant', added, ours());
  const taken = new Set(combat.combatants.contents.map(nameOf));
  for (const {id} of rows) if (!taken.has(id)) refused.combatants.add(attempt(id));
  if (changed.length) await combat.updateEmbeddedDocuments('Combatant', changed, ours());
  const index = combat.turns.findIndex((one) => nameOf(one) === actor);
  const turn = index < 0 ? null : index;
  if (combat.round !== round || combat.turn !== turn) await combat.update({round, turn}, ours());
}
