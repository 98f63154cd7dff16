// The damage and Willpower on a World of Darkness actor's sheet.

/** @import {Vitals} from '../types.js' */

const LEVELS = ['bruised', 'hurt', 'injured', 'wounded', 'mauled', 'crippled', 'incapacitated'];

/** The system's forms often save a number as a string. @param {unknown} raw */
const whole = (raw) => Number(raw) || 0;

/** @param {Foundry.Actor} actor @returns {Vitals | null} null in any other game system */
export function readVitals(actor) {
  if (game.system.id !== 'worldofdarkness') return null;
  const {
    system: {health, advantages},
    items = [],
  } = actor._source;
  if (!health?.damage) return null;
  // The newer sheet keeps its Willpower in an item.
  const item = items.find(({type, system}) => type === 'Advantage' && system.id?.toLowerCase() === 'willpower');
  const pool = item?.system ?? advantages?.willpower;
  return {
    bashing: whole(health.damage.bashing),
    lethal: whole(health.damage.lethal),
    aggravated: whole(health.damage.aggravated),
    levels: LEVELS.reduce((sum, level) => sum + whole(health[level]?.total), 0) || Infinity,
    willpower: pool ? whole(pool.temporary) : undefined,
    async write({bashing, lethal, willpower}) {
      const spent = willpower !== undefined;
      if (spent && item) await actor.updateEmbeddedDocuments('Item', [{_id: item._id, 'system.temporary': willpower}]);
      await actor.update({
        'system.health.damage.bashing': bashing,
        'system.health.damage.lethal': lethal,
        ...(spent && !item && {'system.advantages.willpower.temporary': willpower}),
        'system.settings.isupdated': false, // as the system's own writes say, to have its totals worked out again
      });
    },
  };
}
