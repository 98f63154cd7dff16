// What game systems do that bears on the module, as their sources have it. Each is called at `init`.

import {classes, Hooks} from './documents.js';

/** A creature is stopped short of any that has another disposition. */
function dnd5e() {
  const overlap = (token, at, other) => {
    const [mine, theirs] = [token.getCenterPoint(at), other.getCenterPoint(other)];
    const {size} = token.parent.grid;
    return ['x', 'y'].every((axis) => Math.abs(mine[axis] - theirs[axis]) < ((token.width + other.width) * size) / 2);
  };
  CONFIG.Token.objectClass = class extends CONFIG.Token.objectClass {
    constrainMovementPath(waypoints, options) {
      const [path, walled] = super.constrainMovementPath(waypoints, options);
      if (options.ignoreTokens) return [path, walled];
      const [rest, blocked] = this.stoppedBy(path, (_, at) => this.#occupied(at));
      return [rest, walled || blocked];
    }

    /** A drag gains a waypoint before the first creature in its way, whatever the options. */
    findMovementPath(waypoints) {
      const [clear, blocked] = this.stoppedBy(waypoints, (_, at) => this.#occupied(at));
      return blocked && waypoints.length === 2 ? [...clear, waypoints[1]] : waypoints;
    }

    #occupied(at) {
      const {document: token} = this;
      const others = token.parent.tokens.contents.filter((other) => other.disposition !== token.disposition);
      const found = new Set(others.filter((other) => overlap(token, at, other)).map((other) => other.object));
      Hooks.call('dnd5e.determineOccupiedGridSpaceBlocking', at, this, {preview: false}, found);
      return found.size > 0;
    }
  };
}

/** It makes no status effects of a module's, and its tracker takes neither minions nor tokens that are out of view. */
function pf2e() {
  globalThis.refusedEffects = 0;
  classes.Actor.prototype.toggleStatusEffect = async () => void refusedEffects++;
  const {createEmbeddedDocuments} = classes.Combat.prototype;
  classes.Combat.prototype.createEmbeddedDocuments = function (kind, all) {
    const welcome = all.filter(({tokenId}) => {
      const {actor} = canvas.scene.tokens.contents.find(({id}) => id === tokenId) ?? {};
      const minion = actor?.system.traits?.value.includes('minion');
      if (minion) ui.notifications.info(`Excluding minion ${actor.name} from initiative.`);
      return actor && !minion;
    });
    return createEmbeddedDocuments.call(this, kind, welcome);
  };
}

export const systems = {dnd5e, pf2e, worldofdarkness() {}};
