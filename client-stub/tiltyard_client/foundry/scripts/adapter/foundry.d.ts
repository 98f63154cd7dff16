// The part of Foundry VTT 13 and 14 that this folder uses. Nothing outside the folder touches these globals.

declare namespace Foundry {
  type Data = Record<string, unknown>;
  type XY = {x: number; y: number};
  type Waypoint = XY & {intermediate?: boolean};

  interface Collection<T> {
    contents: T[];
    get(id: string): T | undefined;
  }

  type Flags = Record<'encounter' | 'combatant' | 'link' | 'written', string> & {events: string[]; lift: number};

  interface Document {
    id: string;
    flags: {tiltyard?: Partial<Flags>};
    update(changes: Data, options?: Data): Promise<unknown>;
    delete(): Promise<unknown>;
  }

  interface User extends Document {
    name: string;
    isGM: boolean;
    active: boolean;
    character: Actor | null;
    targets: Set<{document: Token}>;
  }

  interface Message extends Document {
    content: string;
  }

  /** Of the `worldofdarkness` system. */
  interface ActorSource {
    system: {health?: Partial<Record<string, Data>>; advantages?: {willpower?: {temporary?: unknown}}};
    items?: {_id: string; type: string; system: {id?: string; temporary?: unknown}}[];
  }

  interface Actor extends Document {
    _source: ActorSource;
    uuid: string;
    name: string;
    statuses: Set<string>;
    testUserPermission(user: User, level: 'OWNER'): boolean;
    toggleStatusEffect(id: string, options: {active: boolean}): Promise<unknown>;
    toObject(): Data;
    updateEmbeddedDocuments(kind: 'Item', changes: Data[]): Promise<unknown>;
  }

  interface Token extends Document {
    _source: XY & {width: number; height: number; elevation: number; rotation: number; sort: number; hidden: boolean};
    name: string;
    parent: Scene | null;
    actor: Actor | null;
    actorId: string | null;
    disposition: number;
    getCenterPoint(position: XY): XY;
    getSnappedPosition(position: XY): XY;
    move(waypoints: Data[], options: Data): Promise<boolean>;
  }

  class PlacedToken {
    document: Token;
    constrainMovementPath(waypoints: Waypoint[], options?: Data): [path: Waypoint[], constrained: boolean];
  }

  interface Movement {
    origin: XY;
    method: string;
    chain?: string[];
    passed: {waypoints: Waypoint[]};
    pending: {waypoints: Waypoint[]};
  }

  interface Wall {
    parent: Scene | null;
    c: [number, number, number, number];
    move: number;
    sight: number;
    door: number;
    ds: number;
    update(changes: {ds: number}, options: object): Promise<unknown>;
  }

  interface Scene extends Document {
    name: string;
    navName: string;
    grid: {size: number; distance: number; units: string; isGridless: boolean};
    dimensions: Record<'width' | 'height' | 'sceneX' | 'sceneY' | 'sceneWidth' | 'sceneHeight', number>;
    tokens: Collection<Token>;
    walls: Collection<Wall>;
    view(): Promise<unknown>;
  }

  interface Combatant extends Document {
    initiative: number | null;
    defeated: boolean;
  }

  interface Combat extends Document {
    round: number;
    turn: number | null;
    turns: Combatant[];
    combatants: Collection<Combatant>;
    createEmbeddedDocuments(kind: 'Combatant', data: Data[], options: Data): Promise<unknown>;
    updateEmbeddedDocuments(kind: 'Combatant', changes: Data[], options: Data): Promise<unknown>;
    deleteEmbeddedDocuments(kind: 'Combatant', ids: string[], options: Data): Promise<unknown>;
  }

  interface Status {
    id: string;
    name: string;
    img: string;
    hud: boolean;
  }

  interface Hooks {
    init(): void;
    setup(): void;
    ready(): void;
    canvasReady(): void;
    getSceneControlButtons(controls: {tokens?: {tools: Record<string, Data>}}): void;
    renderTokenHUD(hud: {object: {document: Token}}, element: HTMLElement): void;
    preMoveToken(token: Token, movement: Movement): boolean;
    preUpdateToken(token: Token, changes: Data, operation: Data): boolean;
    preUpdateCombat(combat: Combat, changes: Data, operation: Data): boolean;
    updateToken(): void;
    deleteToken(): void;
    createWall(): void;
    updateWall(): void;
    deleteWall(): void;
    updateActor(): void;
    updateItem(): void;
    updateScene(): void;
    deleteScene(): void;
    'dnd5e.determineOccupiedGridSpaceBlocking'(at: Data, token: PlacedToken, options: Data, found: Set<object>): void;
  }

  class ApplicationV2 {
    constructor(options: Data);
    render(options: {force: boolean}): Promise<unknown>;
    close(options: {animate: boolean}): Promise<unknown>;
    bringToFront(): void;
    _renderHTML(): Promise<HTMLElement>;
    _replaceHTML(result: HTMLElement, content: HTMLElement): void;
    _onClose(options: Data): void;
  }
}

declare const Hooks: {on<Name extends keyof Foundry.Hooks>(name: Name, handler: Foundry.Hooks[Name]): number};

declare const game: {
  user: Foundry.User;
  users: Foundry.Collection<Foundry.User>;
  scenes: Foundry.Collection<Foundry.Scene>;
  combats: Foundry.Collection<Foundry.Combat>;
  messages: Foundry.Collection<Foundry.Message>;
  world: {id: string};
  system: {id: string};
  release: {generation: number};
  settings: {
    register(module: string, key: string, config: Foundry.Data): void;
    get(module: string, key: string): unknown;
    set(module: string, key: string, value: unknown): Promise<unknown>;
  };
  socket: {
    emit(channel: string, message: unknown, options: {recipients: string[]}): void;
    on(channel: string, handler: (message: unknown, sender: string) => void): void;
  };
};

declare const canvas: {scene: Foundry.Scene | null; tokens?: {controlled: {document: Foundry.Token}[]}};
declare const ui: {notifications: Record<'info' | 'warn' | 'error', (html: string) => unknown>};

declare const CONFIG: {
  /** A list in 13; keyed by id in 14. */
  statusEffects: Foundry.Status[] & Record<string, Foundry.Status>;
  Token: {objectClass: typeof Foundry.PlacedToken};
  ChatMessage: {documentClass: {create(data: Foundry.Data): Promise<unknown>}};
  Combat: {documentClass: {create(data: Foundry.Data): Promise<Foundry.Combat | undefined>}};
};

declare const CONST: {
  TOKEN_DISPOSITIONS: {HOSTILE: number; FRIENDLY: number};
  WALL_DOOR_STATES: {CLOSED: number; OPEN: number; LOCKED: number};
  WALL_DOOR_TYPES: {DOOR: number};
  WALL_SENSE_TYPES: {NONE: number; PROXIMITY: number};
  /** Version 14's name for `WALL_SENSE_TYPES`. */
  EDGE_SENSE_TYPES?: {NONE: number; PROXIMITY: number};
};

declare const foundry: {
  applications: {api: {ApplicationV2: typeof Foundry.ApplicationV2}};
  dice: {Roll: {fromTerms(terms: object[]): object}; terms: {Die: {fromData(data: Foundry.Data): object}}};
};
