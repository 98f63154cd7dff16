// Foundry's documents, as far as its API pages describe them. Each write goes to the hub, which tells every page.

const handlers = {};
export const Hooks = {
  on: (name, handler) => (handlers[name] ??= []).push(handler),
  call: (name, ...args) => (handlers[name] ?? []).every((handler) => handler(...args) !== false),
};

const stores = {};
const store = (kind) => (stores[kind] ??= new Map());

export const collection = (kind, parentId) => ({
  get contents() {
    return [...store(kind).values()].filter((one) => !parentId || one._source.parent === parentId);
  },
  get: (id) => store(kind).get(id),
});

async function write(action, kind, data) {
  if (!game.user.isGM && !store(kind).get(data._id)?.actor?.testUserPermission(game.user, 'OWNER')) {
    throw new Error(`${game.user.name} lacks permission to ${action} a ${kind}`);
  }
  await hub(JSON.parse(JSON.stringify({action, kind, data})));
  return store(kind).get(data._id);
}

export const create = (kind, data) => write('create', kind, {_id: crypto.randomUUID(), ...data});

/** A key with dots in it is a path. */
function setAt(root, path, value) {
  const keys = path.split('.');
  keys.slice(0, -1).reduce((table, key) => (table[key] ??= {}), root)[keys.at(-1)] = value;
}

export function apply({action, kind, data}) {
  const document = store(kind).get(data._id) ?? new (classes[kind] ?? Document)(kind);
  for (const [path, value] of Object.entries(data)) setAt(document._source, path, value);
  const {parent: _, ...fields} = document._source;
  Object.assign(document, fields, {id: data._id});
  if (action === 'delete') store(kind).delete(data._id);
  else store(kind).set(data._id, document);
  Hooks.call(action + kind, document);
}

class Document {
  flags = {};
  _source = {};

  constructor(kind) {
    this.documentName = kind;
  }

  get parent() {
    return store('Scene').get(this._source.parent) ?? null;
  }

  async update(changes, options = {}) {
    if (!Hooks.call(`preUpdate${this.documentName}`, this, changes, options)) return undefined;
    // An update is merged into a document's flags, scope by scope.
    const scopes = Object.entries(changes.flags ?? {}).map(([scope, set]) => [scope, {...this.flags[scope], ...set}]);
    const flags = changes.flags && {flags: {...this.flags, ...Object.fromEntries(scopes)}};
    return write('update', this.documentName, {...changes, ...flags, _id: this.id});
  }

  delete() {
    return write('delete', this.documentName, {_id: this.id});
  }
}

class Scene extends Document {
  get tokens() {
    return collection('Token', this.id);
  }

  get walls() {
    return collection('Wall', this.id);
  }

  async view() {
    canvas.scene = this;
    Hooks.call('canvasReady');
  }
}

class Actor extends Document {
  get uuid() {
    return `Actor.${this.id}`;
  }

  get statuses() {
    return new Set(collection('ActiveEffect', this.id).contents.map((effect) => effect.status));
  }

  testUserPermission(user) {
    return user.isGM || this.owner === user.id;
  }

  async toggleStatusEffect(id, {active}) {
    const all = CONFIG.statusEffects;
    const known = Array.isArray(all) ? all.find((one) => one.id === id) : all[id];
    if (!known) throw new Error(`Invalid status ID "${id}"`);
    const effect = collection('ActiveEffect', this.id).contents.find(({status}) => status === id);
    if (active && !effect) await create('ActiveEffect', {parent: this.id, status: id, name: known.name});
    if (!active) await effect?.delete();
  }

  async updateEmbeddedDocuments(_, all) {
    const {items} = this.toObject();
    for (const {_id, ...changes} of all) {
      for (const [path, value] of Object.entries(changes)) setAt(items.find((item) => item._id === _id), path, value);
    }
    await this.update({items});
  }

  toObject() {
    return structuredClone(this._source);
  }
}

class Token extends Document {
  get actor() {
    return store('Actor').get(this.actorId) ?? null;
  }

  /** Only the viewed scene's tokens are on the canvas. */
  get object() {
    return this.parent === canvas.scene ? new CONFIG.Token.objectClass(this) : null;
  }

  getCenterPoint({x, y}) {
    const {size} = this.parent.grid;
    return {x: x + (this.width * size) / 2, y: y + (this.height * size) / 2};
  }

  getSnappedPosition({x, y}) {
    const {size} = this.parent.grid;
    return {x: Math.round(x / size) * size, y: Math.round(y / size) * size};
  }

  async move(wanted, {method = 'api', constrainOptions = {}, ...options} = {}) {
    const origin = {x: this.x, y: this.y};
    const path = [origin, ...wanted];
    const found = (method === 'dragging' && this.object.findMovementPath?.(path)) || path;
    const waypoints = (this.object?.constrainMovementPath(found, constrainOptions)[0] ?? found).slice(1);
    if (!waypoints.length) return false;
    // Version 14 does not promise to hand on a key that it does not know.
    const operation = game.release.generation < 14 ? options : {};
    const movement = {origin, method, chain: [], passed: {waypoints}, pending: {waypoints: []}};
    if (!Hooks.call('preMoveToken', this, movement, operation)) return false;
    const {x, y, elevation = this.elevation} = waypoints.at(-1);
    if (!Number.isInteger(x) || !Number.isInteger(y)) throw new Error('x and y must be integers');
    await this.update({x, y, elevation, _movementHistory: waypoints}, operation);
    return true;
  }
}

class Combat extends Document {
  round = 0;
  turn = null;

  get combatants() {
    return collection('Combatant', this.id);
  }

  get turns() {
    return this.combatants.contents.sort((one, other) => other.initiative - one.initiative);
  }

  async createEmbeddedDocuments(kind, all) {
    for (const data of all) await create(kind, {...data, parent: this.id});
  }

  async updateEmbeddedDocuments(kind, all) {
    for (const changes of all) await write('update', kind, changes);
  }

  async deleteEmbeddedDocuments(kind, ids) {
    for (const _id of ids) await write('delete', kind, {_id});
  }
}

export const classes = {Scene, Actor, Token, Combat};
